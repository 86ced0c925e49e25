#include "server/catalog/map_version.h"

#include <algorithm>

#include "core/path/hub_labels.h"

namespace wayfarer::server {

const IndexReport* MapVersion::NextIndex() const {
  const auto next = std::ranges::find(reports, IndexState::kPending, &IndexReport::state);
  return next == reports.end() ? nullptr : &*next;
}

absl::Status MapVersion::BuildNextIndex(BuildContext& context) {
  IndexReport& report = reports[NextIndex() - reports.data()];
  auto fuller = WithIndex(indexed.map(), *indexed.indexes()[report.slot], report.kind, context);
  if (absl::IsCancelled(fuller.status())) return fuller.status();
  if (!fuller.ok()) {
    report.state = IndexState::kSkipped;
    report.note = std::string(fuller.status().message());
    return absl::OkStatus();
  }
  if (report.kind == IndexKind::kLabels && !fuller->labels->why_corners_only().empty()) {
    report.note =
        "only corners have labels; with one for every cell, " + fuller->labels->why_corners_only();
  }
  report.state = IndexState::kReady;
  report.progress = 1;
  indexed.Attach(report.slot, *std::move(fuller));
  return absl::OkStatus();
}

}  // namespace wayfarer::server
