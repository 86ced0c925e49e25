#include "core/path/hub_labels.h"

#include <utility>

#include "core/status.h"

namespace wayfarer {

absl::StatusOr<HubLabels> HubLabels::Build(const BitGrid& open,
                                           std::shared_ptr<const JumpTable> table,
                                           std::shared_ptr<const CornerGraph> graph,
                                           BuildContext& context) {
  HubLabels labels;
  WAYFARER_ASSIGN(CornerLabels corners,
                  CornerLabels::Build(*graph, *table, labels.trails_, context));

  context.Take(corners.bytes() + labels.trails_.bytes());
  auto cells = CellLabels::Build(open, *table, *graph, corners, context);
  if (cells.ok()) {
    labels.cells_ = *std::move(cells);
  } else if (absl::IsResourceExhausted(cells.status())) {
    labels.corners_ = std::move(corners);
    labels.why_corners_only_ = std::string(cells.status().message());
  } else {
    return cells.status();
  }
  labels.table_ = std::move(table);
  labels.graph_ = std::move(graph);
  return labels;
}

}  // namespace wayfarer
