#include "clients/picture/map_text.h"

#include <array>
#include <cmath>

#include "absl/strings/ascii.h"
#include "absl/strings/str_format.h"
#include "core/grid/map_rows.h"

namespace wayfarer::picture {
namespace {

class Lettering {
 public:
  explicit Lettering(const BitGrid& open) : bounds_(open.bounds()), rows_(RowsOf(open)) {}

  const std::vector<std::string>& rows() const { return rows_; }

  void Put(Cell cell, char symbol) {
    if (bounds_.Contains(cell)) rows_[cell.y][cell.x] = symbol;
  }

  void Fill(Rect rect, char symbol) {
    rect = rect.ClippedTo(bounds_);
    for (int y = rect.top; y < rect.bottom; ++y) {
      for (int x = rect.left; x < rect.right; ++x) Put({x, y}, symbol);
    }
  }

  // Leaves the walls that it crosses.
  void Frame(const Rect& rect, char symbol) {
    for (int y = rect.top; y < rect.bottom; ++y) {
      for (int x = rect.left; x < rect.right; ++x) {
        if (!rect.Grown(-1).Contains({x, y}) && rows_[y][x] != '#') Put({x, y}, symbol);
      }
    }
  }

  void Trace(const Route& route) {
    for (int i = 1; i < std::ssize(route.points); ++i) {
      const Cell from = route.points[i - 1];
      const Cell to = route.points[i];
      const bool linked = std::ranges::binary_search(route.links, i - 1);
      const int steps = linked ? 1 : std::max(std::abs(to.x - from.x), std::abs(to.y - from.y));
      for (int step = 1; step <= steps; ++step) {
        const auto along = [&](double a, double b) -> int {
          return std::lround(std::lerp(a, b, 1.0 * step / steps));
        };
        Put({along(from.x, to.x), along(from.y, to.y)}, '*');
      }
    }
    Put(route.points.front(), 'S');
    Put(route.points.back(), 'G');
  }

 private:
  Rect bounds_;
  std::vector<std::string> rows_;
};

// Letters that stand for nothing else, in either case.
constexpr absl::string_view kJumpLetters = "abcdefhijkmn";

std::string Coloured(char symbol) {
  static constexpr std::array kArrows = {"↙", "↓", "↘", "←", "◎", "→", "↖", "↑", "↗"};
  const auto styled = [](int style, const std::string& text) {
    return absl::StrFormat("\033[%s%dm%s \033[0m", style >= 40 ? "30;" : "", style, text);
  };
  if (symbol >= '1' && symbol <= '9') return styled(36, kArrows[symbol - '1']);
  if (const size_t jump = kJumpLetters.find(absl::ascii_tolower(symbol));
      jump < kJumpLetters.size()) {
    return styled((absl::ascii_isupper(symbol) ? 41 : 31) + jump % 6, {symbol});
  }
  switch (symbol) {
    case '.':
      return "  ";
    case '#':
      return styled(100, " ");
    case 'x':
      return styled(41, " ");
    case '*':
      return styled(43, " ");
    case 'S':
      return styled(42, "S");
    case 'G':
      return styled(46, "G");
    case '~':
      return styled(32, "~");
    default:
      return styled(1, {symbol});
  }
}

}  // namespace

std::string MapText(const MapScene& scene, bool for_terminal) {
  Lettering letters(scene.open);
  if (for_terminal) {
    for (const Rect& door : scene.doors) letters.Fill(door, '+');
  }
  scene.open.ForEachSet([&](Cell cell) {
    const float cost =
        scene.terrain.empty() ? 1 : scene.terrain[cell.y * scene.open.width() + cell.x];
    if (for_terminal && cost != 1) letters.Put(cell, cost > 1 ? '~' : '=');
    if (scene.FlowAt(cell) != '-') letters.Put(cell, scene.FlowAt(cell));
  });
  for (const Rect& rect : scene.closed) letters.Fill(rect, 'x');
  const auto letter = [](size_t jump) { return kJumpLetters[jump % kJumpLetters.size()]; };
  for (size_t i = 0; i < scene.jumps.size(); ++i) letters.Frame(scene.jumps[i].bounds, letter(i));
  for (const Cell point : scene.jump_points) letters.Put(point, 'o');
  for (size_t i = 0; i < scene.jumps.size(); ++i) {
    letters.Put(scene.jumps[i].to, absl::ascii_toupper(letter(i)));
    letters.Put(scene.jumps[i].from, '@');
  }
  for (const Route& route : scene.routes) letters.Trace(route);

  std::string text;
  for (const std::string& row : letters.rows()) {
    if (for_terminal) {
      for (const char symbol : row) text += Coloured(symbol);
    } else {
      text += row;
    }
    text += '\n';
  }
  for (size_t i = 0; i < scene.jumps.size(); ++i) {
    const auto& [from, to, box] = scene.jumps[i];
    absl::StrAppendFormat(&text, "%c: jump to %d,%d for goals in %d,%d,%d,%d\n",
                          absl::ascii_toupper(letter(i)), to.x, to.y, box.left, box.top,
                          box.width(), box.height());
  }
  return text;
}

}  // namespace wayfarer::picture
