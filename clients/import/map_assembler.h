#pragma once

#include "clients/import/level.h"
#include "clients/import/map_file.h"

namespace wayfarer::client {

// Turns a level into a map, by the options and then by the level's conventions.
absl::StatusOr<ImportedMap> AssembleMap(const Level& level, const ImportOptions& options);

}  // namespace wayfarer::client
