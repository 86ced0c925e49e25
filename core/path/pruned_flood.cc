#include "core/path/pruned_flood.h"

namespace wayfarer {

bool PrunedFlood::Covered(absl::Span<const HubDistance> label, uint32_t cost) {
  // Late hubs lie nearest, and are the likeliest to be on the way.
  size_t left = label.size();
  while (left > 0 && root_to_hub_[label[left - 1].hub] + label[left - 1].cost > cost) --left;
  work_ += label.size() - left;
  return left > 0;
}

absl::Span<const PrunedFlood::Branch> PrunedFlood::Run(CornerGraph::Id root,
                                                       const GrowingLabels& labels) {
  constexpr uint64_t kWorkPerCorner = 150;  // The queue and the cache misses, in entries read.
  for (const HubDistance& entry : labels[root]) root_to_hub_[entry.hub] = entry.cost;
  tree_.clear();
  touched_.assign({root});
  ways_[root] = {0, 0};
  queue_.push(root);
  while (!queue_.empty()) {
    const auto corner = static_cast<CornerGraph::Id>(queue_.top());
    const auto cost = static_cast<uint32_t>(queue_.top() >> 32);
    queue_.pop();
    if (cost != ways_[corner].cost) continue;
    work_ += kWorkPerCorner;
    overflowed_ |= cost > kMaxLabelCost;
    if (overflowed_ || Covered(labels[corner], cost)) continue;
    const uint32_t place = tree_.size();
    tree_.push_back({corner, ways_[corner].parent, cost});
    for (const CornerGraph::Edge& edge : graph_.edges(corner)) {
      Way& way = ways_[edge.to];
      if (cost + edge.cost >= way.cost) continue;
      if (way.cost == UINT32_MAX) {
        touched_.push_back(edge.to);
        __builtin_prefetch(&labels[edge.to]);
      }
      way = {cost + edge.cost, place};
      queue_.push(uint64_t{way.cost} << 32 | edge.to);
    }
  }
  for (const CornerGraph::Id corner : touched_) ways_[corner] = {};
  for (const HubDistance& entry : labels[root]) root_to_hub_[entry.hub] = kFar;
  return tree_;
}

}  // namespace wayfarer
