#include <algorithm>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "clients/import/moving_ai.h"
#include "clients/import/readers.h"
#include "clients/import/text_file.h"
#include "core/grid/map.h"
#include "core/status.h"

namespace wayfarer::client {
namespace {

struct TextRow {
  int line;
  std::vector<Code> codes;  // Blanks are kNothing, and none is at the end.
};

// Gives each different text of a cell a code.
class Symbols {
 public:
  explicit Symbols(std::string blank) : names_{std::move(blank)} {}

  Code CodeOf(absl::string_view text) {
    if (text.empty() || text == " ") return kNothing;
    Code& code = text.size() == 1 ? by_character_[static_cast<uint8_t>(text[0])] : by_text_[text];
    if (code != kNothing) return code;
    // A spreadsheet may have written 1 as 1.0, or as 1,0.
    std::string name(text);
    std::ranges::replace(name, ',', '.');
    double number = 0;
    name = absl::SimpleAtod(name, &number) ? absl::StrFormat("%.15g", number)
                                           : std::string(text == "," ? "comma" : text);
    names_.push_back(name);
    return code = names_.size() - 1;
  }

  const std::vector<std::string>& names() const { return names_; }

 private:
  std::array<Code, 256> by_character_{};
  absl::flat_hash_map<absl::string_view, Code> by_text_;
  std::vector<std::string> names_;
};

absl::string_view Unquoted(absl::string_view field) {
  field = absl::StripAsciiWhitespace(field);
  const bool quoted = field.size() >= 2 && field.front() == '"' && field.back() == '"';
  return quoted ? absl::StripAsciiWhitespace(field.substr(1, field.size() - 2)) : field;
}

// What stands between the cells, if the lines are a table.
std::optional<char> SeparatorOf(const std::vector<Line>& lines, bool is_table) {
  for (const char separator : {'\t', ';', ',', ' '}) {
    const auto has_it = [&](const Line& line) {
      return absl::StrContains(absl::StripAsciiWhitespace(line.text), separator);
    };
    const auto is_row = [&](const Line& line) {
      for (absl::string_view field : absl::StrSplit(line.text, separator, absl::SkipWhitespace())) {
        double number = 0;
        if (Unquoted(field).size() > 1 && !absl::SimpleAtod(Unquoted(field), &number)) return false;
      }
      return has_it(line);
    };
    if (is_table ? std::ranges::any_of(lines, has_it) : std::ranges::all_of(lines, is_row))
      return separator;
  }
  return std::nullopt;
}

std::vector<Code> CodesOf(absl::string_view text, std::optional<char> separator, Symbols& symbols) {
  std::vector<Code> codes;
  if (separator) {
    for (const absl::string_view field : absl::StrSplit(text, *separator)) {
      if (*separator != ' ' || !field.empty()) codes.push_back(symbols.CodeOf(Unquoted(field)));
    }
  } else {
    codes.reserve(text.size());
    for (size_t at = 0, end = 1; at < text.size(); at = end++) {
      while (end < text.size() && (text[end] & 0xC0) == 0x80) ++end;  // The rest of a character.
      codes.push_back(symbols.CodeOf(text.substr(at, end - at)));
    }
  }
  while (!codes.empty() && codes.back() == kNothing) codes.pop_back();
  return codes;
}

// Blanks are cells if some row has one between two others. Otherwise they are only a margin, and
// the rows must be of one length.
absl::StatusOr<Patch> PatchOf(std::vector<TextRow> rows) {
  const auto first_mark = [](const TextRow& row) {
    return std::ranges::find_if(row.codes, [](Code code) { return code != kNothing; });
  };
  const bool blanks_are_cells = std::ranges::any_of(rows, [&](const TextRow& row) {
    return std::find(first_mark(row), row.codes.end(), kNothing) != row.codes.end();
  });
  if (!blanks_are_cells) std::erase_if(rows, [](const TextRow& row) { return row.codes.empty(); });
  while (!rows.empty() && rows.back().codes.empty()) rows.pop_back();
  if (rows.empty()) return Invalid("there are no rows of cells");
  size_t width = 0;
  for (size_t y = 0; y < rows.size(); ++y) {
    TextRow& row = rows[y];
    if (!blanks_are_cells) row.codes.erase(row.codes.begin(), first_mark(row));
    if (!blanks_are_cells && y > 0 && row.codes.size() != width) {
      return Invalid(
          "line %d: row %d has %d cells, but row 0 has %d; all rows need the same length", row.line,
          y, row.codes.size(), width);
    }
    width = std::max(width, row.codes.size());
  }
  WAYFARER_TRY(Map::CheckSize(width, rows.size()));
  Patch patch{Rect::At({}, width, rows.size()), std::vector<Code>(width * rows.size())};
  for (size_t y = 0; y < rows.size(); ++y)
    std::ranges::copy(rows[y].codes, &patch.codes[y * width]);
  return patch;
}

// A title or the names of columns would pass for a row of the map, and move all others down.
absl::Status CheckForHeader(const std::vector<TextRow>& rows, const Symbols& symbols) {
  const auto is_word = [&](Code code) {
    double number = 0;
    return code != kNothing && !absl::SimpleAtod(symbols.names()[code], &number);
  };
  const auto has_word = [&](const TextRow& row) { return std::ranges::any_of(row.codes, is_word); };
  if (rows.size() < 3 || !has_word(rows[0]) || std::any_of(rows.begin() + 1, rows.end(), has_word))
    return absl::OkStatus();
  return Invalid("line %d: is a header above rows of numbers; remove it", rows[0].line);
}

void ApplyTextConventions(const std::vector<std::string>& names, Level& level) {
  std::string used;  // A name of several characters fits no convention.
  for (const auto& [code, count] : CountCodes(level.layers[0], 256))
    used += code == kNothing ? ' ' : names[code].size() == 1 ? names[code][0] : '?';
  const auto only = [&](const char* symbols) {
    return used.find_first_not_of(symbols) == std::string::npos;
  };
  const auto has = [&](const char* symbols) {
    return used.find_first_of(symbols) != std::string::npos;
  };
  if (only("01") || only(" 1")) {
    level.blocked_by_convention = "value:1";
  } else if (only("#SG ") || (only("#.SG123456789") && has("#."))) {
    level.blocked_by_convention = "value:#";
  } else if (only(".GS@OTW")) {
    level.blocked_by_convention = "value:@,O,T,W";
  }
  for (const char digit : used) {
    if (digit >= '2' && digit <= '9' && has("#.") && !has("0"))
      level.costs_by_convention[std::string("value:") + digit] = digit - '0';
  }
}

}  // namespace

absl::StatusOr<Level> ReadTextLevel(absl::string_view text, bool is_table) {
  std::vector<Line> lines = IndentedLinesOf(text);
  if (!lines.empty() && absl::StartsWithIgnoreCase(lines[0].text, "sep="))
    lines.erase(lines.begin());
  WAYFARER_ASSIGN(const absl::Span<const Line> body, SkipMapHeader(lines));
  lines = {body.begin(), body.end()};
  const std::optional<char> separator = SeparatorOf(lines, is_table);
  Symbols symbols(separator ? "empty" : "space");
  std::vector<TextRow> rows;
  for (const Line& line : lines) {
    rows.push_back({line.number, CodesOf(line.text, separator, symbols)});
    if (rows.back().codes.size() > Map::kMaxSide || rows.size() > 2 * Map::kMaxSide)
      return Map::CheckSize(rows.back().codes.size(), lines.size());
  }
  if (separator) WAYFARER_TRY(CheckForHeader(rows, symbols));
  WAYFARER_ASSIGN(Patch patch, PatchOf(std::move(rows)));
  Level level{.width = patch.rect.width(), .height = patch.rect.height()};
  level.layers.emplace_back().patches.push_back(std::move(patch));
  level.legend = [names = symbols.names()](Code code) { return Meaning{{names[code]}}; };
  ApplyTextConventions(symbols.names(), level);
  return level;
}

}  // namespace wayfarer::client
