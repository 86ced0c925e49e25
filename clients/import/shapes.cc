#include "clients/import/shapes.h"

#include <algorithm>
#include <cmath>

namespace wayfarer::client {
namespace {

int Clamped(double value, int low, int high) {
  return static_cast<int>(std::fmin(std::fmax(value, low), high));
}

// For each row, the cells between an odd crossing of the line through their centres and the next.
// Returns whether there are any.
bool VisitCellsInside(const std::vector<Position>& outline, const Rect& bounds, RunVisitor visit) {
  struct Edge {
    Position top, bottom;
  };
  std::vector<Edge> waiting;  // The highest last.
  for (size_t i = 0; i < outline.size(); ++i) {
    const auto [top, bottom] =
        std::ranges::minmax(outline[i], outline[(i + 1) % outline.size()], {}, &Position::y);
    waiting.push_back({top, bottom});
  }
  std::ranges::sort(waiting, std::greater(), [](const Edge& edge) { return edge.top.y; });
  bool found = false;
  std::vector<Edge> crossed;
  std::vector<int> crossings;
  for (int y = Clamped(waiting.back().top.y, 0, bounds.bottom);
       y < bounds.bottom && !(waiting.empty() && crossed.empty()); ++y) {
    const double middle = y + 0.5;
    for (; !waiting.empty() && waiting.back().top.y <= middle; waiting.pop_back()) {
      crossed.push_back(waiting.back());
    }
    std::erase_if(crossed, [&](const Edge& edge) { return edge.bottom.y <= middle; });
    crossings.clear();
    for (const auto& [top, bottom] : crossed) {
      const double x = std::lerp(top.x, bottom.x, (middle - top.y) / (bottom.y - top.y));
      crossings.push_back(Clamped(std::ceil(x - 0.5), 0, bounds.right));
    }
    std::ranges::sort(crossings);
    for (size_t i = 0; i < crossings.size(); i += 2) {
      if (crossings[i] == crossings[i + 1]) continue;
      visit({crossings[i], y, crossings[i + 1], y + 1});
      found = true;
    }
  }
  return found;
}

// The first cell that [low, high] reaches into, and the one after the last. An end on a cell's edge
// does not reach past it.
std::pair<int, int> CellSpan(double low, double high, int count) {
  return {Clamped(std::floor(low), 0, count),
          Clamped(std::max(std::ceil(high), std::floor(low) + 1), 0, count)};
}

void VisitCellsAlong(Position a, Position b, const Rect& bounds, RunVisitor visit) {
  if (a.y > b.y) std::swap(a, b);
  const auto [top, bottom] = CellSpan(a.y, b.y, bounds.bottom);
  for (int y = top; y < bottom; ++y) {
    const auto x_at = [&](double height) {
      return std::lerp(a.x, b.x, std::clamp((height - a.y) / (b.y - a.y), 0.0, 1.0));
    };
    const double from = a.y == b.y ? a.x : x_at(y);
    const double to = a.y == b.y ? b.x : x_at(y + 1);
    const auto [left, right] = CellSpan(std::min(from, to), std::max(from, to), bounds.right);
    if (left < right) visit({left, y, right, y + 1});
  }
}

}  // namespace

std::vector<Position> BoxOutline(Position corner, double width, double height) {
  const auto [x, y] = corner;
  return {{x, y}, {x + width, y}, {x + width, y + height}, {x, y + height}};
}

Rect BoxAround(const Rect& a, const Rect& b) {
  if (a.empty()) return b;
  return {std::min(a.left, b.left), std::min(a.top, b.top), std::max(a.right, b.right),
          std::max(a.bottom, b.bottom)};
}

void ForEachRun(const Shape& shape, const Rect& bounds, RunVisitor visit) {
  std::vector<Position> line = shape.outline;
  if (shape.filled) {
    if (VisitCellsInside(line, bounds, visit)) return;
    // Drawn in a little, so that a side on a cell's edge does not claim the cell beyond it.
    constexpr double kInset = 1e-6;
    Position middle;
    for (const Position p : line) {
      middle = {middle.x + p.x / line.size(), middle.y + p.y / line.size()};
    }
    for (Position& p : line) {
      p = {std::lerp(p.x, middle.x, kInset), std::lerp(p.y, middle.y, kInset)};
    }
  }
  if (shape.filled || line.size() == 1) line.push_back(line.front());
  for (size_t i = 1; i < line.size(); ++i) VisitCellsAlong(line[i - 1], line[i], bounds, visit);
}

std::vector<Rect> RectanglesOf(BitGrid cells, size_t enough) {
  std::vector<Rect> rectangles;
  cells.ForEachSet([&](Cell corner) {
    if (!cells.Get(corner) || rectangles.size() == enough) return;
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
