#pragma once

#include <cstdint>
#include <vector>

#include "absl/status/statusor.h"
#include "core/path/box.h"
#include "core/path/build_context.h"
#include "core/path/cost.h"
#include "core/path/pruned_flood.h"
#include "core/path/trails.h"

namespace wayfarer {

// Where the labels of two cells meet: at a hub on a shortest path that passes any corner.
struct Meeting {
  Cost cost = kNoPath;
  Trails::Id from_origin = 0;
  Trails::Id from_other = 0;
};

// Hub labels for the corners: for any two, a shortest path passes a hub that both labels have.
struct CornerLabels {
  // Fills in `trails` too.
  static absl::StatusOr<CornerLabels> Build(const CornerGraph& graph, const JumpTable& table,
                                            Trails& trails, BuildContext& context);

  size_t bytes() const;

  GrowingLabels distances;                      // By corner.
  std::vector<std::vector<Trails::Id>> trails;  // Likewise, in the same order.
  std::vector<CornerGraph::Id> corner_of_hub;
  std::vector<Trails::Id> first_trail;  // By hub, and one past the last.
  size_t entries = 0;
  uint32_t greatest_cost = 0;
};

// The label of any open cell, merged from those of the corners that it is joined to. Holds scratch
// memory only, so use one per thread, with any map.
class MergedLabel {
 public:
  // Makes `origin` the cell that the other calls speak of. Returns CornerGraph::FindDirect's box.
  Box Merge(const CornerGraph& graph, const CornerLabels& labels, Cell origin);

  absl::Span<const uint32_t> hubs() const { return {hubs_.data(), hub_count_}; }
  uint32_t CostTo(uint32_t hub) const { return best_[hub] >> 32; }  // Huge if not in the label.
  Trails::Id TrailTo(const CornerLabels& labels, uint32_t hub) const;

  Meeting Meet(const CornerGraph& graph, const CornerLabels& labels, Cell other);

 private:
  static constexpr uint64_t kAbsent = uint64_t{3 * kMaxLabelCost - 1} << 32;

  std::vector<uint64_t> best_;  // By hub: the cost, and the corner that it goes through.
  std::vector<uint32_t> hubs_;
  size_t hub_count_ = 0;
  std::vector<CornerGraph::Id> joined_;
};

}  // namespace wayfarer
