#include "clients/import/readers.h"
#include "clients/import/text_grid.h"
#include "core/status.h"

namespace wayfarer::client {
namespace {

void ApplyTextConventions(const std::vector<std::string>& names, Level& level) {
  std::string used;  // A name of several characters fits no convention.
  for (const auto& [code, count] : CountCodes(level.layers[0], 256)) {
    used += code == kNothing ? ' ' : names[code].size() == 1 ? names[code][0] : '?';
  }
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
    if (digit >= '2' && digit <= '9' && has("#.") && !has("0")) {
      level.costs_by_convention[std::string("value:") + digit] = digit - '0';
    }
  }
}

}  // namespace

absl::StatusOr<Level> ReadTextLevel(absl::string_view text, bool is_table) {
  WAYFARER_ASSIGN(TextGrid grid, ReadTextGrid(text, is_table));
  Level level{.width = grid.patch.rect.width(), .height = grid.patch.rect.height()};
  level.layers.emplace_back().patches.push_back(std::move(grid.patch));
  level.legend = [names = grid.names](Code code) { return Meaning{{names[code]}}; };
  ApplyTextConventions(grid.names, level);
  return level;
}

}  // namespace wayfarer::client
