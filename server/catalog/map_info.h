#pragma once

#include "absl/types/span.h"
#include "server/catalog/map_version.h"
#include "server/runtime/metrics.h"
#include "wayfarer/v1/map_service.pb.h"

namespace wayfarer::server {

// A version's status as users see it. `max_index` is the server's setting.
v1::MapInfo MapInfoOf(const MapVersion& map, absl::Span<const IndexReport> reports,
                      IndexKind max_index);

// Their memory, and how many indexes of each kind are in each state.
void ReportMaps(absl::Span<const v1::MapInfo> maps, MetricsPage& page);

}  // namespace wayfarer::server
