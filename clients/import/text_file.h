// Files as bytes and as lines, however they were saved.
#pragma once

#include <string>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"

namespace wayfarer::client {

inline constexpr size_t kMostFileBytes = 256 << 20;

// The bytes of a file. Fails if there are more than kMostFileBytes.
absl::StatusOr<std::string> ReadFile(const std::string& path);

// Reads a file that another one names, such as a map's tileset, by the path that is written there.
using ReadLinked = absl::FunctionRef<absl::StatusOr<std::string>(const std::string& path)>;

absl::string_view WithoutByteOrderMark(absl::string_view text);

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

// The text without a byte order mark and with \n for every line end. Fails as CheckIsText does.
absl::StatusOr<std::string> PlainTextOf(absl::string_view bytes);

}  // namespace wayfarer::client
