#pragma once

#include "absl/types/span.h"
#include "server/catalog/map_version.h"
#include "wayfarer/v1/map_service.pb.h"

namespace wayfarer::server {

// A version's status as users see it. `max_index` is the server's setting.
v1::MapInfo MapInfoOf(const MapVersion& map, absl::Span<const IndexReport> reports,
                      IndexKind max_index);

}  // namespace wayfarer::server
