#include "clients/import/text_grid.h"

#include <algorithm>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "clients/import/moving_ai.h"
#include "clients/import/text_file.h"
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

// A spreadsheet that holds each row of characters in one cell saves it in quotes, or with
// separators after it.
void UnwrapSingleColumn(std::vector<Line>& lines) {
  if (lines.empty()) return;
  const auto tail = [](const Line& line) {
    return line.text.substr(std::min(line.text.find_first_of(",;"), line.text.size()));
  };
  const absl::string_view separators = tail(lines[0]);
  if (separators.find_first_not_of(",;") != absl::string_view::npos) return;
  const auto is_one_cell = [&](const Line& line) {
    return tail(line) == separators && line.text != separators;
  };
  if (!std::ranges::all_of(lines, is_one_cell)) return;
  for (Line& line : lines) {
    absl::string_view& text = line.text;
    text.remove_suffix(separators.size());
    if (text.size() > 2 && text.front() == '"' && text.back() == '"') {
      text = text.substr(1, text.size() - 2);
    }
  }
}

// Lines of white space that are about as wide as a row. A shorter one is just a blank line.
int BlankRowsBetween(const Line& above, const Line& below, size_t width) {
  const std::vector<absl::string_view> between =
      absl::StrSplit(absl::string_view(above.text.end(), below.text.begin() - above.text.end()),
                     absl::ByAnyChar("\r\n"));
  return std::count_if(between.begin() + 1, between.end() - 1, [&](absl::string_view line) {
    return !line.empty() && line.size() + 1 >= width;
  });
}

// What stands between the cells, if the lines are a table.
std::optional<char> SeparatorOf(const std::vector<Line>& lines, bool is_table) {
  // Among copies of one character, such as # # #, spaces are the floor.
  const std::string alike = {' ', lines[0].text.back()};
  const auto is_alike = [&](const Line& line) {
    return line.text.find_first_not_of(alike) == absl::string_view::npos;
  };
  if (std::ranges::all_of(lines, is_alike)) return std::nullopt;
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
    if (is_table ? std::ranges::any_of(lines, has_it) : std::ranges::all_of(lines, is_row)) {
      return separator;
    }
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

// Blanks are cells if some row has one between two others, or if rows of the `only_symbol` begin in
// different columns. Otherwise they are just a margin, and the rows must be of one length.
absl::StatusOr<Patch> PatchOf(std::vector<TextRow> rows, bool only_symbol) {
  const auto first_mark = [](const TextRow& row) {
    return std::ranges::find_if(row.codes, [](Code code) { return code != kNothing; });
  };
  const bool blanks_are_cells = std::ranges::any_of(rows, [&](const TextRow& row) {
    const bool indented =
        first_mark(row) - row.codes.begin() != first_mark(rows[0]) - rows[0].codes.begin();
    return std::find(first_mark(row), row.codes.end(), kNothing) != row.codes.end() ||
           (only_symbol && indented && !row.codes.empty());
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
  for (size_t y = 0; y < rows.size(); ++y) {
    std::ranges::copy(rows[y].codes, &patch.codes[y * width]);
  }
  return patch;
}

// A title or the names of columns would pass for a row of the map, and move all others down.
absl::Status CheckForHeader(const std::vector<TextRow>& rows, const Symbols& symbols) {
  const auto is_word = [&](Code code) {
    double number = 0;
    return code != kNothing && !absl::SimpleAtod(symbols.names()[code], &number);
  };
  const auto has_word = [&](const TextRow& row) { return std::ranges::any_of(row.codes, is_word); };
  if (rows.size() < 3 || !has_word(rows[0]) ||
      std::any_of(rows.begin() + 1, rows.end(), has_word)) {
    return absl::OkStatus();
  }
  return Invalid("line %d: has %s, but all below is numbers; if the line is a header, remove it",
                 rows[0].line,
                 Quoted(symbols.names()[*std::ranges::find_if(rows[0].codes, is_word)]));
}

}  // namespace

absl::StatusOr<TextGrid> ReadTextGrid(absl::string_view text, bool is_table) {
  std::vector<Line> lines = IndentedLinesOf(text);
  if (!lines.empty() && absl::StartsWithIgnoreCase(lines[0].text, "sep=")) {
    lines.erase(lines.begin());
  }
  UnwrapSingleColumn(lines);
  WAYFARER_ASSIGN(const absl::Span<const Line> body, SkipMapHeader(lines));
  lines = std::vector<Line>(body.begin(), body.end());
  const std::optional<char> separator = SeparatorOf(lines, is_table);
  Symbols symbols(separator ? "empty" : "space");
  std::vector<TextRow> rows;
  for (size_t i = 0; i < lines.size(); ++i) {
    if (i > 0) {
      rows.resize(rows.size() + BlankRowsBetween(lines[i - 1], lines[i], rows.back().codes.size()));
    }
    rows.push_back({lines[i].number, CodesOf(lines[i].text, separator, symbols)});
    if (rows.back().codes.size() > Map::kMaxSide || i > 2 * Map::kMaxSide) {
      return Map::CheckSize(rows.back().codes.size(), lines.size());
    }
  }
  if (separator) WAYFARER_TRY(CheckForHeader(rows, symbols));
  WAYFARER_ASSIGN(Patch patch, PatchOf(std::move(rows), symbols.names().size() == 2));
  return TextGrid{std::move(patch), symbols.names()};
}

}  // namespace wayfarer::client
