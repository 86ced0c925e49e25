#pragma once

#include <vector>

#include "absl/types/span.h"
#include "core/path/hub_labels.h"

namespace wayfarer {

// The distances from any cell to a fixed set. The set's labels are sorted by hub, so a query reads
// only the entries that it shares with them. Has `scratch` to itself while it is in use.
class LabelTargets {
 public:
  // `targets` are open cells, and must outlive this.
  LabelTargets(const HubLabels& labels, absl::Span<const Cell> targets, LabelScratch& scratch);

  // By target; kNoPath where there is no path. Valid until the next call.
  absl::Span<const Cost> CostsFrom(Cell cell);

 private:
  struct Entry {
    uint32_t target;
    uint32_t cost;
  };

  template <typename Visit>
  void ForEachHub(Cell cell, Visit visit);

  const HubLabels& labels_;
  const absl::Span<const Cell> targets_;
  LabelScratch& scratch_;
  std::vector<uint32_t> first_entry_;  // By hub, and one past the last.
  std::vector<Entry> entries_;
  std::vector<Cost> costs_;
};

}  // namespace wayfarer
