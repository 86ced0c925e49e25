#pragma once

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "clients/import/level.h"

namespace wayfarer::client {

struct TextGrid {
  Patch patch;
  std::vector<std::string> names;  // For each code. kNothing is a space or an empty field.
};

// Cuts text into cells: the fields of a table, or else characters.
absl::StatusOr<TextGrid> ReadTextGrid(absl::string_view text, bool is_table);

}  // namespace wayfarer::client
