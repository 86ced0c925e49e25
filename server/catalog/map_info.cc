#include "server/catalog/map_info.h"

#include <array>

#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"

namespace wayfarer::server {
namespace {

// The API's enums list the same values in the same order, after "unspecified".
v1::IndexKind ToProto(IndexKind kind) {
  return static_cast<v1::IndexKind>(static_cast<int>(kind) + 1);
}
v1::IndexState ToProto(IndexState state) {
  return static_cast<v1::IndexState>(static_cast<int>(state) + 1);
}

std::string ServingReason(const MapVersion& map, absl::Span<const IndexReport> reports,
                          IndexKind max_index) {
  const IndexKind serving = map.indexed.indexes()[0]->serving();
  std::string reason;
  const auto add = [&](const auto&... words) {
    absl::StrAppend(&reason, reason.empty() ? "" : "; ", words...);
  };
  if (!map.indexed.map().plain()) add("terrain, links or the diagonal rule allow no jumps");
  for (const IndexReport& report : reports) {
    if (report.slot != 0 || report.kind < serving) continue;
    if (report.state == IndexState::kSkipped) {
      add(NameOf(report.kind), " skipped: ", report.note);
    } else if (report.state != IndexState::kReady) {
      add(NameOf(report.kind), " still to come");
    } else if (!report.note.empty()) {
      add(report.note);
    }
  }
  if (IndexesFor(map.indexed.map(), max_index) != IndexesFor(map.indexed.map())) {
    add("the server's --max-index allows no more");
  }
  return reason.empty() ? "it is the fastest index" : reason;
}

}  // namespace

v1::MapInfo MapInfoOf(const MapVersion& map, absl::Span<const IndexReport> reports,
                      IndexKind max_index) {
  const IndexedMap& indexed = map.indexed;
  v1::MapInfo info;
  info.set_name(map.name);
  info.set_version(map.version);
  info.set_width(indexed.map().width());
  info.set_height(indexed.map().height());
  info.set_open_cells(indexed.map().open_cells());
  info.set_memory_bytes(indexed.bytes());
  info.set_serving(ToProto(indexed.indexes()[0]->serving()));
  info.set_serving_reason(ServingReason(map, reports, max_index));
  info.set_indexed(map.NextIndex() == nullptr);
  for (const IndexReport& report : reports) {
    const PathIndex& index = *indexed.indexes()[report.slot];
    v1::IndexInfo& out = *info.add_indexes();
    out.set_kind(ToProto(report.kind));
    out.set_agent_size(index.ground->agent_size());
    out.set_state(ToProto(report.state));
    out.set_progress(report.progress);
    out.set_memory_bytes(index.BytesOf(report.kind));
    out.set_reason(report.note);
  }
  return info;
}

void ReportMaps(absl::Span<const v1::MapInfo> maps, MetricsPage& page) {
  int64_t bytes = 0;
  std::array<std::array<int, v1::IndexState_ARRAYSIZE>, v1::IndexKind_ARRAYSIZE> counts{};
  for (const v1::MapInfo& map : maps) {
    bytes += map.memory_bytes();
    for (const v1::IndexInfo& index : map.indexes()) ++counts[index.kind()][index.state()];
  }
  page.Gauge("wayfarer_map_memory_bytes", "What maps and their indexes take.", bytes);
  for (int kind = v1::INDEX_KIND_JUMPS; kind <= v1::IndexKind_MAX; ++kind) {
    for (int state = v1::INDEX_STATE_PENDING; state <= v1::IndexState_MAX; ++state) {
      page.Gauge(
          "wayfarer_indexes", "Indexes of all maps, by how far their builds have come.",
          counts[kind][state],
          {{"kind", std::string(absl::StripPrefix(v1::IndexKind_Name(kind), "INDEX_KIND_"))},
           {"state", std::string(absl::StripPrefix(v1::IndexState_Name(state), "INDEX_STATE_"))}});
    }
  }
}

}  // namespace wayfarer::server
