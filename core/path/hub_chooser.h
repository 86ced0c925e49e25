#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "absl/types/span.h"
#include "core/path/build_context.h"
#include "core/path/pruned_flood.h"

namespace wayfarer {

// Decides the order of hubs, and with it the size of the labels. The best next hub lies on the most
// shortest paths that no hub lies on yet; a sample of shortest-path trees estimates that (Delling,
// Goldberg, Pajor and Werneck, 2014). The order does not depend on the number of workers.
class HubChooser {
 public:
  explicit HubChooser(const CornerGraph& graph);

  // The most memory that it takes.
  size_t bytes() const;

  // Draws a new sample and returns the hubs that it speaks for, best first: at least one while any
  // corner is left. The caller adds them to `labels` before it asks again.
  std::vector<CornerGraph::Id> Next(const GrowingLabels& labels, absl::Span<PrunedFlood> floods,
                                    BuildContext& context);

 private:
  static constexpr uint32_t kNone = UINT32_MAX;
  static constexpr int kGroups = 8;

  // A corner in one tree. A subtree takes up `span` places in a row, from its root on.
  struct Node {
    CornerGraph::Id corner;
    uint32_t parent;
    uint32_t span;
    uint32_t live;  // Nodes of the subtree that no hub cuts off.
    uint32_t next_of_corner;
    uint32_t group;
  };

  void Sample(const GrowingLabels& labels, absl::Span<PrunedFlood> floods, BuildContext& context);
  void AddTree(absl::Span<const PrunedFlood::Branch> tree, uint32_t group);
  void CutAt(CornerGraph::Id hub);
  uint64_t Score(CornerGraph::Id corner) const;

  const size_t sample_size_;
  std::vector<CornerGraph::Id> left_;  // Corners that are no hubs yet, shuffled.
  size_t next_root_ = 0;
  std::vector<Node> nodes_;
  size_t live_nodes_ = 0;
  std::vector<uint32_t> first_of_corner_;
  std::vector<std::array<uint32_t, kGroups>> paths_through_;  // By corner and group of trees.
};

}  // namespace wayfarer
