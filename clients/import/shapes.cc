#include "clients/import/shapes.h"

#include <algorithm>
#include <cmath>

namespace wayfarer::client {
namespace {

int Clamped(double value, int low, int high) {
  return static_cast<int>(std::fmin(std::fmax(value, low), high));
}

// For each row, the cells between an odd crossing of the line through their centres and the next.
std::vector<Rect> CellsInside(const std::vector<Position>& outline, const Rect& bounds) {
  const auto [top, bottom] = std::ranges::minmax(outline, {}, &Position::y);
  std::vector<Rect> runs;
  std::vector<int> crossings;
  for (int y = Clamped(top.y, 0, bounds.bottom); y < bounds.bottom && y < bottom.y; ++y) {
    crossings.clear();
    for (size_t i = 0; i < outline.size(); ++i) {
      const Position a = outline[i];
      const Position b = outline[(i + 1) % outline.size()];
      if ((a.y <= y + 0.5) == (b.y <= y + 0.5)) continue;
      const double x = std::lerp(a.x, b.x, (y + 0.5 - a.y) / (b.y - a.y));
      crossings.push_back(Clamped(std::ceil(x - 0.5), 0, bounds.right));
    }
    std::ranges::sort(crossings);
    for (size_t i = 0; i < crossings.size(); i += 2) {
      if (crossings[i] < crossings[i + 1])
        runs.push_back({crossings[i], y, crossings[i + 1], y + 1});
    }
  }
  return runs;
}

// The first cell that [low, high] reaches into, and the one after the last. An end on a cell's edge
// does not reach past it.
std::pair<int, int> CellSpan(double low, double high, int count) {
  return {Clamped(std::floor(low), 0, count),
          Clamped(std::max(std::ceil(high), std::floor(low) + 1), 0, count)};
}

void AddCellsAlong(Position a, Position b, const Rect& bounds, std::vector<Rect>& runs) {
  if (a.y > b.y) std::swap(a, b);
  const auto [top, bottom] = CellSpan(a.y, b.y, bounds.bottom);
  for (int y = top; y < bottom; ++y) {
    const auto x_at = [&](double height) {
      return std::lerp(a.x, b.x, std::clamp((height - a.y) / (b.y - a.y), 0.0, 1.0));
    };
    const double from = a.y == b.y ? a.x : x_at(y);
    const double to = a.y == b.y ? b.x : x_at(y + 1);
    const auto [left, right] = CellSpan(std::min(from, to), std::max(from, to), bounds.right);
    if (left < right) runs.push_back({left, y, right, y + 1});
  }
}

}  // namespace

std::vector<Position> BoxOutline(Position corner, double width, double height) {
  const auto [x, y] = corner;
  return {{x, y}, {x + width, y}, {x + width, y + height}, {x, y + height}};
}

std::vector<Rect> CellsOf(const Shape& shape, const Rect& bounds) {
  std::vector<Position> line = shape.outline;
  std::vector<Rect> runs;
  if (shape.filled) {
    runs = CellsInside(line, bounds);
    if (!runs.empty()) return runs;
    // Drawn in a little, so that a side on a cell's edge does not claim the cell beyond it.
    constexpr double kInset = 1e-6;
    Position middle;
    for (const Position p : line)
      middle = {middle.x + p.x / line.size(), middle.y + p.y / line.size()};
    for (Position& p : line)
      p = {std::lerp(p.x, middle.x, kInset), std::lerp(p.y, middle.y, kInset)};
  }
  if (shape.filled || line.size() == 1) line.push_back(line.front());
  for (size_t i = 1; i < line.size(); ++i) AddCellsAlong(line[i - 1], line[i], bounds, runs);
  return runs;
}

std::vector<Rect> RectanglesOf(BitGrid cells) {
  std::vector<Rect> rectangles;
  cells.ForEachSet([&](Cell corner) {
    if (!cells.Get(corner)) return;
    Rect rect = Rect::At(corner, 1 + cells.RunAfter(corner));
    while (cells.Get({rect.left, rect.bottom}) &&
           1 + cells.RunAfter({rect.left, rect.bottom}) >= rect.width()) {
      ++rect.bottom;
    }
    cells.Fill(rect, false);
    rectangles.push_back(rect);
  });
  return rectangles;
}

}  // namespace wayfarer::client
