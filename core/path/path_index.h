#pragma once

#include <memory>
#include <vector>

#include "absl/status/statusor.h"
#include "core/path/build_context.h"
#include "core/path/ground.h"

namespace wayfarer {

class CornerGraph;
class GoalBounds;
class HubLabels;
class JumpTable;
class Landmarks;

// In the order in which they are built. Each gives the same costs as the others, only sooner.
enum class IndexKind : uint8_t {
  kNone,       // A* from cell to cell.
  kJumps,      // JPS+.
  kCorners,    // The corner graph, which bounds and labels are built on.
  kBounds,     // JPS+ with goal bounds.
  kLandmarks,  // A* with a preprocessed estimate, for maps that are not plain.
  kLabels,     // Hub labels.
};

// In words, such as "goal bounds".
const char* NameOf(IndexKind kind);

// A map's indexes for one agent size. All but the ground may be null. Copies share the parts, and
// the parts never change.
struct PathIndex {
  // The index that answers a path.
  IndexKind serving() const;
  // 0 if absent. kNone is the ground.
  size_t BytesOf(IndexKind kind) const;
  size_t bytes() const;

  std::shared_ptr<const Ground> ground;
  std::shared_ptr<const JumpTable> jumps;
  std::shared_ptr<const CornerGraph> corners;
  std::shared_ptr<const GoalBounds> bounds;
  std::shared_ptr<const Landmarks> landmarks;
  std::shared_ptr<const HubLabels> labels;
};

// The indexes that suit `map`, up to `most`, in the order to build them.
std::vector<IndexKind> IndexesFor(const Map& map, IndexKind most = IndexKind::kLabels);

// `index` with one more part. Fails as BuildContext describes, or with kFailedPrecondition if a
// part that this one is built on is absent.
absl::StatusOr<PathIndex> WithIndex(const Map& map, PathIndex index, IndexKind kind,
                                    BuildContext& context);

}  // namespace wayfarer
