#include "core/path/label_targets.h"

#include <numeric>

namespace wayfarer {

template <typename Visit>
void LabelTargets::ForEachHub(Cell cell, Visit visit) {
  if (const auto& cells = labels_.cells_) return cells->ForEachHub(cells->Of(cell), visit);
  MergedLabel& merged = scratch_.merged;
  merged.Merge(*labels_.graph_, labels_.corners_, cell);
  for (const uint32_t hub : merged.hubs()) visit(hub, merged.CostTo(hub));
}

LabelTargets::LabelTargets(const HubLabels& labels, absl::Span<const Cell> targets,
                           LabelScratch& scratch)
    : labels_(labels),
      targets_(targets),
      scratch_(scratch),
      first_entry_(labels.graph_->size() + 1) {
  for (const Cell target : targets) {
    ForEachHub(target, [&](size_t hub, uint32_t) { ++first_entry_[hub]; });
  }
  std::partial_sum(first_entry_.begin(), first_entry_.end(), first_entry_.begin());
  entries_.resize(first_entry_.back());
  for (uint32_t i = 0; i < targets.size(); ++i) {
    ForEachHub(targets[i], [&](size_t hub, uint32_t cost) {
      entries_[--first_entry_[hub]] = {i, cost};
    });
  }
}

absl::Span<const Cost> LabelTargets::CostsFrom(Cell cell) {
  costs_.assign(targets_.size(), kNoPath);
  ForEachHub(cell, [&](size_t hub, Cost cost) {
    for (uint32_t i = first_entry_[hub]; i < first_entry_[hub + 1]; ++i) {
      Cost& best = costs_[entries_[i].target];
      best = std::min(best, cost + entries_[i].cost);
    }
  });
  for (size_t i = 0; i < targets_.size(); ++i) {
    if (labels_.LegIsFree(cell, targets_[i])) costs_[i] = Octile(cell, targets_[i]);
  }
  return costs_;
}

}  // namespace wayfarer
