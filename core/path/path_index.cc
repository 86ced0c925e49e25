#include "core/path/path_index.h"

#include <utility>

#include "core/path/goal_bounds.h"
#include "core/path/hub_labels.h"
#include "core/path/landmarks.h"
#include "core/status.h"

namespace wayfarer {
namespace {

template <typename Part>
absl::Status Keep(absl::StatusOr<Part> built, std::shared_ptr<const Part>& slot) {
  if (!built.ok()) return built.status();
  slot = std::make_shared<const Part>(*std::move(built));
  return absl::OkStatus();
}

absl::Status AddPart(const Map& map, PathIndex& index, IndexKind kind, BuildContext& context) {
  const BitGrid& open = index.ground->open();
  const auto needs = [](IndexKind part) {
    return absl::FailedPreconditionError(
        absl::StrFormat("it is built on the %s, which is absent", NameOf(part)));
  };
  switch (kind) {
    case IndexKind::kNone:
      break;
    case IndexKind::kJumps:
      WAYFARER_TRY(context.CheckFits(JumpTable::BytesFor(open), 0));
      index.jumps = std::make_shared<const JumpTable>(open);
      break;
    case IndexKind::kCorners:
      if (!index.jumps) return needs(IndexKind::kJumps);
      return Keep(CornerGraph::Build(open, context), index.corners);
    case IndexKind::kBounds:
      if (!index.corners) return needs(IndexKind::kCorners);
      return Keep(GoalBounds::Build(open, *index.jumps, index.corners, context), index.bounds);
    case IndexKind::kLandmarks:
      return Keep(Landmarks::Build(map, *index.ground, context), index.landmarks);
    case IndexKind::kLabels:
      if (!index.corners) return needs(IndexKind::kCorners);
      return Keep(HubLabels::Build(open, index.jumps, index.corners, context), index.labels);
  }
  return absl::OkStatus();
}

}  // namespace

const char* NameOf(IndexKind kind) {
  static constexpr std::array kNames = {"no index",    "jump table", "corner graph",
                                        "goal bounds", "landmarks",  "hub labels"};
  return kNames[static_cast<int>(kind)];
}

IndexKind PathIndex::serving() const {
  if (labels) return IndexKind::kLabels;
  if (landmarks) return IndexKind::kLandmarks;
  if (bounds) return IndexKind::kBounds;
  return jumps ? IndexKind::kJumps : IndexKind::kNone;
}

size_t PathIndex::BytesOf(IndexKind kind) const {
  const auto bytes_of = [](const auto& part) -> size_t { return part ? part->bytes() : 0; };
  switch (kind) {
    case IndexKind::kNone:
      return bytes_of(ground);
    case IndexKind::kJumps:
      return bytes_of(jumps);
    case IndexKind::kCorners:
      return bytes_of(corners);
    case IndexKind::kBounds:
      return bytes_of(bounds);
    case IndexKind::kLandmarks:
      return bytes_of(landmarks);
    case IndexKind::kLabels:
      return bytes_of(labels);
  }
  return 0;
}

size_t PathIndex::bytes() const {
  size_t total = 0;
  for (int kind = 0; kind <= static_cast<int>(IndexKind::kLabels); ++kind) {
    total += BytesOf(static_cast<IndexKind>(kind));
  }
  return total;
}

std::vector<IndexKind> IndexesFor(const Map& map, IndexKind most) {
  using enum IndexKind;
  if (!map.plain()) return most > kCorners ? std::vector{kLandmarks} : std::vector<IndexKind>{};
  std::vector kinds = {kJumps, kCorners, kBounds, kLabels};
  std::erase_if(kinds, [&](IndexKind kind) { return kind > most; });
  return kinds;
}

absl::StatusOr<PathIndex> WithIndex(const Map& map, PathIndex index, IndexKind kind,
                                    BuildContext& context) {
  WAYFARER_TRY(AddPart(map, index, kind, context));
  return index;
}

}  // namespace wayfarer
