#pragma once

#include <vector>

#include "core/grid/map.h"
#include "wayfarer/v1/map_service.pb.h"

namespace wayfarer::server {

absl::StatusOr<Map> MapFromProto(const v1::Map& map);

// With MAP_CONTENT_PACKED, MapFromProto gives the same map back.
v1::Map MapToProto(const Map& map, v1::MapContent content = v1::MAP_CONTENT_PACKED);

absl::StatusOr<std::vector<MapEdit>> EditsFromProto(const v1::EditMapRequest& request);

}  // namespace wayfarer::server
