// The step that pruned landmark labelling repeats (Akiba, Iwata and Yoshida, 2013).
#pragma once

#include <cstdint>
#include <functional>
#include <queue>
#include <vector>

#include "absl/types/span.h"
#include "core/path/corner_graph.h"

namespace wayfarer {

struct HubDistance {
  uint32_t hub;  // Hubs are numbered in the order in which they were chosen.
  uint32_t cost;
};

// For each corner, its distances to some hubs, by rising hub.
using GrowingLabels = std::vector<std::vector<HubDistance>>;

// Labels keep 32-bit costs and add two of them, so no corner may be further than this from another.
inline constexpr uint32_t kMaxLabelCost = 1U << 30;

// Dijkstra's search on the corner graph that stops wherever the labels so far already give the
// distance. Holds scratch memory, so use one per thread.
class PrunedFlood {
 public:
  struct Branch {
    CornerGraph::Id corner;
    uint32_t parent;  // A place in the tree, before this one. The root is its own parent.
    uint32_t cost;
  };

  static constexpr size_t kBytesPerCorner = 32;

  explicit PrunedFlood(const CornerGraph& graph)
      : graph_(graph), ways_(graph.size()), root_to_hub_(graph.size(), kFar) {}

  // The tree of shortest paths from `root` that meet no hub, by rising cost; empty if the root is a
  // hub. Valid until the next call.
  absl::Span<const Branch> Run(CornerGraph::Id root, const GrowingLabels& labels);

  // Label entries and edges read so far, and whether any cost has passed kMaxLabelCost.
  uint64_t work() const { return work_; }
  bool overflowed() const { return overflowed_; }

 private:
  static constexpr uint32_t kFar = 2 * kMaxLabelCost + 1;

  struct Way {
    uint32_t cost = UINT32_MAX;
    uint32_t parent = 0;
  };

  bool Covered(absl::Span<const HubDistance> label, uint32_t cost);

  const CornerGraph& graph_;
  std::vector<Way> ways_;
  std::vector<uint32_t> root_to_hub_;
  std::vector<CornerGraph::Id> touched_;
  std::priority_queue<uint64_t, std::vector<uint64_t>, std::greater<>> queue_;  // Cost, corner.
  std::vector<Branch> tree_;
  uint64_t work_ = 0;
  bool overflowed_ = false;
};

}  // namespace wayfarer
