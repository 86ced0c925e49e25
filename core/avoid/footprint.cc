#include "core/avoid/footprint.h"

namespace wayfarer::avoid {
namespace {

// A shape that ends on a cell's border does not reach into that cell.
constexpr double kInset = 1e-6;

// The least and greatest x of `edge`, a circle or a segment, between two heights.
std::pair<double, double> SpanBetween(const Edge& edge, double top, double bottom) {
  const auto [from, to] = edge.segment;
  if (edge.radius > 0) {
    const double dy = std::clamp(from.y, top, bottom) - from.y;
    const double half = std::sqrt(std::max(0.0, edge.radius * edge.radius - dy * dy));
    return {from.x - half, from.x + half};
  }
  const auto x_at = [&, from = from, to = to](double y, double if_level) {
    const double part = from.y == to.y ? if_level : (y - from.y) / (to.y - from.y);
    return from.x + (to.x - from.x) * std::clamp(part, 0.0, 1.0);
  };
  const double a = x_at(top, 0);
  const double b = x_at(bottom, 1);
  return {std::min(a, b), std::max(a, b)};
}

// In grid units, and drawn in a little. A polygon's inside is on the right of its edges.
Edge InsetOnGrid(const Edge& edge, const WorldTransform& transform) {
  const auto to_grid = [&](Vec2 world) {
    const Position grid = transform.ToGrid({world.x, world.y});
    return Vec2{grid.x, grid.y};
  };
  const Vec2 from = to_grid(edge.segment.from);
  const Vec2 to = to_grid(edge.segment.to);
  if (from == to) return {{from, to}, std::max(0.0, edge.radius / transform.cell_size - kInset)};
  const Vec2 along = (to - from) * (kInset / Length(to - from));
  return {{from + along + RightOf(along), to - along + RightOf(along)}};
}

}  // namespace

std::vector<Rect> FootprintOf(const Obstacles& obstacles, const Map& map, size_t enough) {
  const auto floor = [](double value, int side) {
    return static_cast<int>(std::floor(std::clamp(value, -1.0, 1.0 * side)));
  };
  const Position low = map.transform().origin;
  const Position high = map.transform().ToWorld({1.0 * map.width(), 1.0 * map.height()});
  std::vector<Rect> rects;
  obstacles.edges().Any(Box{{low.x, low.y}, {high.x, high.y}}, [&](const Edge& in_world) {
    const Edge edge = InsetOnGrid(in_world, map.transform());
    const int last_row = floor(edge.bounds().high.y, map.height());
    for (int y = floor(edge.bounds().low.y, map.height()); y <= last_row; ++y) {
      const auto [left, right] = SpanBetween(edge, y, y + 1);
      const Rect row =
          Rect{floor(left, map.width()), y, floor(right, map.width()) + 1, y + 1}.ClippedTo(
              map.open().bounds());
      if (row.empty()) continue;
      if (!rects.empty() && rects.back() == Rect{row.left, rects.back().top, row.right, y}) {
        ++rects.back().bottom;
      } else {
        rects.push_back(row);
      }
    }
    return rects.size() > enough;
  });
  return rects;
}

}  // namespace wayfarer::avoid
