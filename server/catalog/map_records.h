// Maps in the store: a whole record is a packed v1::Map, and an edit a v1::EditMapRequest.
#pragma once

#include <string>

#include "core/grid/map.h"
#include "server/store/store.h"

namespace wayfarer::server {

std::string EncodeMap(const Map& map);
std::string EncodeEdits(absl::Span<const MapEdit> edits);

// If the first record is an edit, it is of `current`.
absl::StatusOr<Map> DecodeMap(const Map* current, absl::Span<const Record> records);

}  // namespace wayfarer::server
