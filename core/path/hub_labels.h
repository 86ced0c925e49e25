#pragma once

#include <memory>
#include <optional>
#include <string>
#include <utility>

#include "absl/status/statusor.h"
#include "core/path/cell_labels.h"
#include "core/path/corner_labels.h"
#include "core/path/trails.h"

namespace wayfarer {

// Exact distances and paths without a search. Every open cell has a label if those fit the budget;
// otherwise only corners do, and a query merges a few of theirs.
class HubLabels {
 public:
  static absl::StatusOr<HubLabels> Build(const BitGrid& open,
                                         std::shared_ptr<const JumpTable> table,
                                         std::shared_ptr<const CornerGraph> graph,
                                         BuildContext& context);

  size_t bytes() const { return trails_.bytes() + (cells_ ? cells_->bytes() : corners_.bytes()); }

  // Empty if every cell has a label.
  const std::string& why_corners_only() const { return why_corners_only_; }

  // Hints that queries will soon read the label of `cell`, a cell of the map: first the one, and a
  // little later the other.
  void PrefetchAddress(Cell cell) const {
    if (cells_) cells_->PrefetchAddress(cell);
  }
  void PrefetchLabel(Cell cell) const {
    if (cells_) CellLabels::Prefetch(cells_->Of(cell));
  }

 private:
  friend class LabelOrigin;
  friend class LabelTargets;

  HubLabels() = default;

  bool LegIsFree(Cell from, Cell to) const {
    if (cells_) {
      const Cell offset = to - from;
      if (!CellLabels::LegMayBeFree(cells_->Of(from), cells_->Of(to), offset)) return false;
      if ((std::abs(offset.x) | std::abs(offset.y)) <= CellLabels::kMostFreeSteps) return true;
    }
    return table_->LegIsFree(from, to);
  }

  std::shared_ptr<const JumpTable> table_;
  std::shared_ptr<const CornerGraph> graph_;
  Trails trails_;
  CornerLabels corners_;  // Empty if there are cells_.
  std::optional<CellLabels> cells_;
  std::string why_corners_only_;
};

// One thread's memory for reading any labels.
struct LabelScratch {
  HubTable table;
  MergedLabel merged;
  Waypoints other_half;
};

// The distances between one open cell and any others. Has `scratch` to itself while it is in use.
class LabelOrigin {
 public:
  LabelOrigin(const HubLabels& labels, Cell origin, LabelScratch& scratch)
      : labels_(labels), origin_(origin), scratch_(scratch) {}

  // The cost of a shortest path to the open cell `other`, or kNoPath. If there is one and `path` is
  // not null, writes it there.
  Cost To(Cell other, Waypoints* path = nullptr) {
    // Hubs are corners, so they cover only the paths that one leg cannot.
    if (!spread_) labels_.PrefetchLabel(origin_);
    labels_.PrefetchLabel(other);
    if (labels_.LegIsFree(origin_, other)) {
      if (path != nullptr) path->StartWithLeg(origin_, other);
      return Octile(origin_, other);
    }
    const Meeting meeting = Meet(other);
    if (path != nullptr && meeting.cost != kNoPath) {
      labels_.trails_.Prefetch(meeting.from_other);
      labels_.trails_.Walk(origin_, meeting.from_origin, *path);
      labels_.trails_.Walk(other, meeting.from_other, scratch_.other_half);
      path->Retrace(scratch_.other_half);
    }
    return meeting.cost;
  }

 private:
  Meeting Meet(Cell other) {
    const bool first = !std::exchange(spread_, true);
    if (const auto& cells = labels_.cells_) {
      if (first) cells->Spread(cells->Of(origin_), scratch_.table);
      return cells->Meet(scratch_.table, cells->Of(other));
    }
    if (first) scratch_.merged.Merge(*labels_.graph_, labels_.corners_, origin_);
    return scratch_.merged.Meet(*labels_.graph_, labels_.corners_, other);
  }

  const HubLabels& labels_;
  const Cell origin_;
  LabelScratch& scratch_;
  bool spread_ = false;  // Whether the scratch holds the origin's label.
};

}  // namespace wayfarer
