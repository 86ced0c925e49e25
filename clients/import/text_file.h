#pragma once

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"

namespace wayfarer::client {

// The bytes of a file, of which there may be at most 256 MiB.
absl::StatusOr<std::string> ReadFile(const std::string& path);

struct Line {
  int number;  // From 1.
  absl::string_view text;
};

// The lines that hold more than white space, without that at their ends or a byte order mark.
std::vector<Line> LinesOf(absl::string_view text);
// The same, with the white space that they begin with.
std::vector<Line> IndentedLinesOf(absl::string_view text);

// Fails, with the likely cause, unless the bytes could be ASCII or UTF-8 text.
absl::Status CheckIsText(absl::string_view bytes);

}  // namespace wayfarer::client
