// One reader for each format of map file. `folder` is where the files that it names are looked for.
#pragma once

#include <filesystem>
#include <string>

#include "absl/status/statusor.h"
#include "clients/import/level.h"

namespace wayfarer::client {

// Characters, with or without Moving AI's header, or a table. `is_table` if the file's name says
// so.
absl::StatusOr<Level> ReadTextLevel(absl::string_view text, bool is_table);

absl::StatusOr<Level> ReadPngLevel(absl::string_view bytes);

absl::StatusOr<Level> ReadTiledXml(absl::string_view text, const std::filesystem::path& folder);
absl::StatusOr<Level> ReadTiledJson(absl::string_view text, const std::filesystem::path& folder);

// A project, or one of its separate level files. `name` may be empty if there is only one level.
absl::StatusOr<Level> ReadLdtkLevel(absl::string_view text, const std::filesystem::path& folder,
                                    const std::string& name);

}  // namespace wayfarer::client
