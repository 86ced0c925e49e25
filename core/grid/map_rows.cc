#include "core/grid/map_rows.h"

#include <array>

#include "absl/strings/escaping.h"
#include "core/status.h"

namespace wayfarer {
namespace {

enum class Symbol : uint8_t { kUnknown, kBlocked, kOpen, kCostly };

constexpr std::array<Symbol, 256> kSymbols = [] {
  std::array<Symbol, 256> symbols{};
  for (const char c : std::string_view("#@OTW")) symbols[c] = Symbol::kBlocked;
  for (const char c : std::string_view(".GS1")) symbols[c] = Symbol::kOpen;
  for (char c = '2'; c <= '9'; ++c) symbols[c] = Symbol::kCostly;
  return symbols;
}();

}  // namespace

absl::StatusOr<MapSpec> SpecFromRows(absl::Span<const absl::string_view> rows) {
  const int64_t width = rows.empty() ? 0 : std::ssize(rows.front());
  WAYFARER_TRY(Map::CheckSize(width, std::ssize(rows)));
  const int height = std::ssize(rows);

  MapSpec spec{.open = BitGrid(width, height), .terrain = Terrain(width, height)};
  for (int y = 0; y < height; ++y) {
    const absl::string_view row = rows[y];
    for (int x = 0; x < std::min(width, std::ssize(row)); ++x) {
      const Symbol symbol = kSymbols[static_cast<uint8_t>(row[x])];
      if (symbol == Symbol::kUnknown) {
        return Invalid(
            "unknown character '%s' at (%d, %d); use . for open, # for blocked, 1 to 9 for a cost",
            absl::CHexEscape(row.substr(x, 1)), x, y);
      }
      if (symbol != Symbol::kBlocked) spec.open.Set({x, y});
      // A digit is always in range, and there are too few of them to run out of kinds.
      if (symbol == Symbol::kCostly) {
        spec.terrain.Paint(Rect::At({x, y}), row[x] - '0').IgnoreError();
      }
    }
    if (std::ssize(row) != width) {
      return Invalid("row %d has %d cells, but row 0 has %d; all rows need the same length", y,
                     row.size(), width);
    }
  }
  spec.terrain.Compact();
  return spec;
}

std::vector<std::string> RowsOf(const BitGrid& open) {
  std::vector<std::string> rows(open.height(), std::string(open.width(), '#'));
  open.ForEachSet([&](Cell cell) { rows[cell.y][cell.x] = '.'; });
  return rows;
}

}  // namespace wayfarer
