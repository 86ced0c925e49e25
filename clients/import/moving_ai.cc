#include "clients/import/moving_ai.h"

#include <cmath>

#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "core/status.h"

namespace wayfarer::client {
namespace {

std::vector<absl::string_view> FieldsOf(const Line& line) {
  // A comma separates only where nothing else does; elsewhere it is a decimal comma, and an error.
  const bool by_commas = line.text.find_first_of("\t;") == absl::string_view::npos &&
                         std::ranges::count(line.text, ',') > 1;
  return absl::StrSplit(line.text, absl::ByAnyChar(by_commas ? " ," : " \t;"), absl::SkipEmpty());
}

}  // namespace

// A row is: bucket, map file (which may hold spaces), width, height, start, goal, length.
absl::StatusOr<std::vector<ScenarioRow>> ParseScenario(absl::string_view text) {
  WAYFARER_TRY(CheckIsText(text));
  std::vector<ScenarioRow> rows;
  for (const Line& line : LinesOf(text)) {
    if (absl::StartsWithIgnoreCase(line.text, "version")) continue;
    const std::vector<absl::string_view> fields = FieldsOf(line);
    if (fields.empty()) continue;
    ScenarioRow& row = rows.emplace_back();
    const auto last = fields.end();
    if (fields.size() < 9 || !absl::SimpleAtoi(last[-5], &row.start.x) ||
        !absl::SimpleAtoi(last[-4], &row.start.y) || !absl::SimpleAtoi(last[-3], &row.goal.x) ||
        !absl::SimpleAtoi(last[-2], &row.goal.y) || !absl::SimpleAtod(last[-1], &row.length) ||
        !std::isfinite(row.length)) {
      return Invalid(
          "line %d: %s is not a bucket, map, width, height, start x and y, goal x and y, and "
          "length",
          line.number, Quoted(line.text));
    }
  }
  if (rows.empty()) return Invalid("there are no queries");
  return rows;
}

absl::StatusOr<absl::Span<const Line>> SkipMapHeader(absl::Span<const Line> lines) {
  int width = -1;
  int height = -1;
  for (; !lines.empty(); lines.remove_prefix(1)) {
    const std::vector<absl::string_view> fields = FieldsOf(lines[0]);
    const auto is = [&](absl::string_view key) {
      return !fields.empty() && absl::EqualsIgnoreCase(fields[0], key);
    };
    if (is("type") || is("map")) continue;
    if (!is("width") && !is("height")) break;
    int& side = is("width") ? width : height;
    if (fields.size() != 2 || !absl::SimpleAtoi(fields[1], &side) || side < 1) {
      return Invalid("line %d: %s does not give a number of cells", lines[0].number,
                     Quoted(lines[0].text));
    }
  }
  if (lines.empty()) return Invalid("there are no rows of cells");
  if (height >= 0 && height != std::ssize(lines)) {
    return Invalid("the header says height %d, but %d rows follow", height, lines.size());
  }
  for (const Line& line : lines) {
    const int64_t cells = std::ssize(absl::StripAsciiWhitespace(line.text));
    if (width >= 0 && width != cells) {
      return Invalid("line %d: has %d cells, but the header says width %d", line.number, cells,
                     width);
    }
  }
  return lines;
}

absl::StatusOr<std::vector<std::string>> ReadMapRows(const std::string& path) {
  WAYFARER_ASSIGN(const std::string text, ReadFile(path));
  const std::vector<Line> lines = LinesOf(text);
  WAYFARER_ASSIGN(const absl::Span<const Line> body, Within(path, SkipMapHeader(lines)));
  std::vector<std::string> rows;
  for (const Line& line : body) rows.emplace_back(line.text);
  return rows;
}

absl::StatusOr<std::vector<ScenarioRow>> ReadScenario(const std::string& path) {
  WAYFARER_ASSIGN(const std::string text, ReadFile(path));
  return Within(path, ParseScenario(text));
}

}  // namespace wayfarer::client
