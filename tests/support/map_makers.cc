#include "tests/support/map_makers.h"

#include "core/grid/map_rows.h"

namespace wayfarer::test {
namespace {

void Paint(Rows& rows, const Rect& rect, char symbol) {
  const Rect inside = rect.ClippedTo(Rect::At({}, rows[0].size(), rows.size()));
  for (int y = inside.top; y < inside.bottom; ++y) {
    for (int x = inside.left; x < inside.right; ++x) rows[y][x] = symbol;
  }
}

void PaintDisc(Rows& rows, Cell centre, int radius) {
  for (int dy = -radius; dy <= radius; ++dy) {
    const int half = static_cast<int>(std::sqrt(radius * radius - dy * dy));
    Paint(rows, Rect::At(centre + Cell{-half, dy}, 2 * half + 1, 1), '#');
  }
}

void PaintBuilding(Rows& rows, const Rect& walls, Dice& dice) {
  Paint(rows, walls, '#');
  Paint(rows, walls.Grown(-1), '.');
  Paint(rows, Rect::At({dice.Between(walls.left + 1, walls.right - 4), walls.top}, 3, 1), '.');
  Paint(rows, Rect::At({walls.left, dice.Between(walls.top + 1, walls.bottom - 4)}, 1, 3), '.');
}

}  // namespace

Rect Dice::RectIn(int width, int height, int longest_side) {
  const Cell corner = CellIn(width, height);
  const Cell size = CellIn(longest_side, longest_side);
  return Rect::At(corner, size.x + 1, size.y + 1).ClippedTo({0, 0, width, height});
}

Cell Dice::SetCellOf(const BitGrid& cells) {
  while (true) {
    const Cell cell = CellIn(cells.width(), cells.height());
    if (cells.Get(cell)) return cell;
  }
}

Rows NoiseRows(int width, int height, double blocked, Dice& dice) {
  Rows rows(height, std::string(width, '.'));
  for (std::string& row : rows) {
    for (char& cell : row) cell = dice.Chance(blocked) ? '#' : '.';
  }
  return rows;
}

Rows SmallRows(int width, int height, Dice& dice) {
  const int style = dice.Below(3);
  Rows rows = NoiseRows(width, height, dice.Below(style == 0 ? 40 : 4) / 100.0, dice);
  for (int shapes = style == 0 ? 0 : dice.Between(1, 2 + width * height / 25); shapes > 0;
       --shapes) {
    const Rect rect = dice.RectIn(width, height, 4);
    const Cell step = kSteps[dice.Below(8)];
    if (style == 1) Paint(rows, rect, '#');
    for (int i = style == 2 ? dice.Below(6) : -1; i >= 0; --i) {
      Paint(rows, Rect::At(Cell{rect.left, rect.top} + step * i), '#');
    }
  }
  return rows;
}

Rows GameRows(int width, int height, Dice& dice) {
  constexpr int kCellsPerFeature = 5000;
  Rows rows(height, std::string(width, '.'));
  for (int features = 2 + width * height / kCellsPerFeature; features > 0; --features) {
    Cell at = dice.CellIn(width, height);
    if (dice.Chance(0.4)) {
      const Cell size = dice.CellIn(24, 24);
      PaintBuilding(rows, Rect::At(at, 8 + size.x, 8 + size.y), dice);
      continue;
    }
    const int radius = dice.Between(3, 14);
    Direction heading = kDirections[dice.Below(8)];
    for (int discs = dice.Between(1, 16); discs > 0; --discs) {
      PaintDisc(rows, at, radius);
      heading = Turned(heading, dice.Between(-1, 1));
      at = at + kSteps[heading] * radius;
    }
  }
  return rows;
}

Rows SerpentineRows(int width, int height) {
  Rows rows(height, std::string(width, '.'));
  for (int y = 1; y < height; y += 2) {
    Paint(rows, Rect::At({y % 4 == 1 ? 0 : 1, y}, width - 1, 1), '#');
  }
  return rows;
}

MapSpec SpecOf(const Rows& rows) {
  return SpecFromRows(std::vector<absl::string_view>(rows.begin(), rows.end())).value();
}

Map MapOf(const Rows& rows) { return Map::Create(SpecOf(rows)).value(); }

}  // namespace wayfarer::test
