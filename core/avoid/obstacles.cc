#include "core/avoid/obstacles.h"

#include <utility>

namespace wayfarer::avoid {
namespace {

bool Clockwise(const Polygon& polygon) {
  double twice_area = 0;
  for (size_t i = 2; i < polygon.size(); ++i) {
    twice_area += Cross(polygon[i - 1] - polygon[0], polygon[i] - polygon[0]);
  }
  return twice_area > 0;
}

// 1 or -1 if the ray from `point` to the east crosses `side`, by the way that `side` runs.
int Winding(const Segment& side, Vec2 point) {
  if ((side.from.y <= point.y) == (side.to.y <= point.y)) return 0;
  const bool down = side.from.y < side.to.y;
  const Vec2 top = down ? side.from : side.to;
  const Vec2 bottom = down ? side.to : side.from;
  if (Cross(bottom - top, point - top) <= 0) return 0;
  return down ? 1 : -1;
}

}  // namespace

Obstacles::Obstacles(absl::Span<const Circle> circles, absl::Span<const Polygon> polygons) {
  std::vector<Edge> edges;
  for (const Circle& circle : circles) {
    edges.push_back({{circle.centre, circle.centre}, circle.radius});
  }
  // All polygons are made to run one way, so that where they overlap their windings add up.
  for (const Polygon& polygon : polygons) {
    const bool clockwise = Clockwise(polygon);
    const uint32_t number = polygon_bounds_.size();
    Box& bounds = polygon_bounds_.emplace_back(Box{polygon[0], polygon[0]});
    for (size_t i = 0; i < polygon.size(); ++i) {
      const Vec2 a = polygon[i];
      const Vec2 b = polygon[(i + 1) % polygon.size()];
      edges.push_back({clockwise ? Segment{a, b} : Segment{b, a}, 0, number});
      bounds = bounds.Joined({a, a});
    }
  }
  edges_ = BoxTree<Edge>(std::move(edges));
  polygons_ = BoxTree<Box>(polygon_bounds_);
}

bool Obstacles::Contain(Vec2 point) const {
  // Only polygons whose boxes hold the point count, so a ray to the east can end where they do.
  const Box at = {point, point};
  Box ray = at;
  polygons_.ForEach(at, [&](const Box& box) { ray.high.x = std::max(ray.high.x, box.high.x); });
  int winding = 0;
  const bool touched = edges_.Any(ray, [&](const Edge& edge) {
    if (edge.polygon != Edge::kNoPolygon && polygon_bounds_[edge.polygon].Touches(at)) {
      winding += Winding(edge.segment, point);
    }
    return edge.segment.SquaredDistance(point) <= edge.radius * edge.radius;
  });
  return touched || winding != 0;
}

bool Obstacles::Block(const Segment& path, double radius) const {
  return edges_.Any(Sweep(path, radius), [&](const Edge& edge) {
    const double apart = radius + edge.radius;
    return path.SquaredDistance(edge.segment) < apart * apart;
  });
}

}  // namespace wayfarer::avoid
