#include "clients/import/text_file.h"

#include <array>
#include <cerrno>
#include <fstream>

#include "absl/strings/ascii.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "core/status.h"

namespace wayfarer::client {

absl::StatusOr<std::string> ReadFile(const std::string& path) {
  std::ifstream in(path, std::ios::binary);
  std::string bytes;
  std::array<char, 1 << 16> block;
  while (in.read(block.data(), block.size()).gcount() > 0) {
    bytes.append(block.data(), in.gcount());
    if (bytes.size() > kMostFileBytes) {
      return Invalid("%s is larger than the limit of %d MiB", path, kMostFileBytes >> 20);
    }
  }
  if (!in.eof()) return absl::ErrnoToStatus(errno, "cannot read " + path);
  return bytes;
}

absl::string_view WithoutByteOrderMark(absl::string_view text) {
  return absl::StripPrefix(text, "\xEF\xBB\xBF");
}

std::vector<Line> IndentedLinesOf(absl::string_view text) {
  text = WithoutByteOrderMark(text);
  const char line_end = text.find('\n') == absl::string_view::npos ? '\r' : '\n';
  std::vector<Line> lines;
  int number = 0;
  for (absl::string_view line : absl::StrSplit(text, line_end)) {
    ++number;
    line = absl::StripTrailingAsciiWhitespace(line);
    if (!line.empty()) lines.push_back({number, line});
  }
  return lines;
}

std::vector<Line> LinesOf(absl::string_view text) {
  std::vector<Line> lines = IndentedLinesOf(text);
  for (Line& line : lines) line.text = absl::StripLeadingAsciiWhitespace(line.text);
  return lines;
}

absl::Status CheckIsText(absl::string_view bytes) {
  if (bytes.find('\0') == absl::string_view::npos) return absl::OkStatus();
  return Invalid("has zero bytes, so it is UTF-16 or no text at all; save it as UTF-8");
}

absl::StatusOr<std::string> PlainTextOf(absl::string_view bytes) {
  WAYFARER_TRY(CheckIsText(bytes));
  return absl::StrReplaceAll(WithoutByteOrderMark(bytes), {{"\r\n", "\n"}, {"\r", "\n"}});
}

}  // namespace wayfarer::client
