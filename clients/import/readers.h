// One reader for each format of map file.
#pragma once

#include <string>

#include "absl/status/statusor.h"
#include "clients/import/level.h"
#include "clients/import/text_file.h"

namespace wayfarer::client {

// Characters, with or without Moving AI's header, or a table. `is_table` if its name says so.
absl::StatusOr<Level> ReadTextLevel(absl::string_view text, bool is_table);

absl::StatusOr<Level> ReadPngLevel(absl::string_view bytes);

absl::StatusOr<Level> ReadTiledXml(absl::string_view text, ReadLinked read_linked);
absl::StatusOr<Level> ReadTiledJson(absl::string_view text, ReadLinked read_linked);

// A project, or one of its separate level files. `name` may be empty if there is only one level.
absl::StatusOr<Level> ReadLdtkLevel(absl::string_view text, ReadLinked read_linked,
                                    const std::string& name);

}  // namespace wayfarer::client
