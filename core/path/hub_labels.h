#pragma once

#include <memory>
#include <optional>
#include <string>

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

  HubLabels() = default;

  std::shared_ptr<const JumpTable> table_;
  std::shared_ptr<const CornerGraph> graph_;
  Trails trails_;
  CornerLabels corners_;  // Empty if there are cells_.
  std::optional<CellLabels> cells_;
  std::string why_corners_only_;
};

// One thread's memory for reading any labels.
struct LabelScratch {
  CellLabels::HubTable table;
  MergedLabel merged;
};

// The distances between one open cell and any others. Has `scratch` to itself while it exists.
class LabelOrigin {
 public:
  LabelOrigin(const HubLabels& labels, Cell origin, LabelScratch& scratch)
      : labels_(labels), origin_(origin), scratch_(scratch) {
    if (!labels.cells_) {
      scratch.merged.Merge(*labels.graph_, labels.corners_, origin);
      return;
    }
    label_ = labels.cells_->Of(origin);
    CellLabels::Prefetch(label_);
    labels.cells_->Spread(label_, scratch.table);
  }
  ~LabelOrigin() {
    if (labels_.cells_) labels_.cells_->Withdraw(label_, scratch_.table);
  }
  LabelOrigin(const LabelOrigin&) = delete;
  LabelOrigin& operator=(const LabelOrigin&) = delete;

  // The cost of a shortest path to the open cell `other`, or kNoPath. If `path` is not null, it
  // holds the origin and receives the rest.
  Cost To(Cell other, Waypoints* path = nullptr) {
    const Meeting meeting = labels_.cells_
                                ? labels_.cells_->Meet(scratch_.table, labels_.cells_->Of(other))
                                : scratch_.merged.Meet(*labels_.graph_, labels_.corners_, other);
    if (meeting.direct.Holds(Box(origin_)) && labels_.table_->LegIsFree(origin_, other)) {
      if (path != nullptr) path->LegTo(other);
      return Octile(origin_, other);
    }
    if (path != nullptr && meeting.cost != kNoPath) {
      labels_.trails_.Walk(meeting.from_origin, meeting.from_other, other, *path);
    }
    return meeting.cost;
  }

 private:
  const HubLabels& labels_;
  const Cell origin_;
  LabelScratch& scratch_;
  absl::Span<const uint64_t> label_;
};

}  // namespace wayfarer
