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
  const size_t allowed = context.max_bytes;
  auto fuller = WithIndex(indexed.map(), *indexed.indexes()[report.slot], report.kind, context);
  if (absl::IsCancelled(fuller.status())) return fuller.status();
  if (!fuller.ok()) {
    report.state = IndexState::kSkipped;
    report.note = std::string(fuller.status().message());
    if (context.lacked_memory) report.too_few_bytes = allowed;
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

std::optional<MapVersion> MapVersion::RetriedWith(size_t bytes) const {
  constexpr double kMuchMore = 1.25;
  const auto is_wanted = [&](const IndexReport& report) {
    return report.state == IndexState::kSkipped &&
           report.kind > indexed.indexes()[report.slot]->serving();
  };
  const auto may_fit = [&](const IndexReport& report) {
    return is_wanted(report) && report.too_few_bytes && bytes > *report.too_few_bytes * kMuchMore;
  };
  if (std::ranges::none_of(reports, may_fit)) return std::nullopt;
  // The others may have been skipped because they are built on that one.
  MapVersion retried = *this;
  for (IndexReport& report : retried.reports) {
    if (is_wanted(report)) report = {report.kind, report.slot};
  }
  return retried;
}

}  // namespace wayfarer::server
