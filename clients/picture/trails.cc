#include "clients/picture/trails.h"

namespace wayfarer::picture {
namespace {

constexpr Colour kGround = {250, 249, 245};
constexpr Colour kWall = {60, 64, 72};
constexpr Colour kClosedCells = {170, 105, 70};
constexpr Colour kObstacle = {125, 130, 140};
constexpr Colour kInk = {20, 20, 20};

Box InWorld(const Rect& rect, const WorldTransform& transform) {
  const Position low = transform.ToWorld({1.0 * rect.left, 1.0 * rect.top});
  const Position high = transform.ToWorld({1.0 * rect.right, 1.0 * rect.bottom});
  return {{low.x, low.y}, {high.x, high.y}};
}

Box ViewOf(const TrailScene& scene) {
  Box view = Box::Around(scene.trails[0].goal, scene.trails[0].goal);
  for (const Trail& trail : scene.trails) {
    view = view.Joined(Box::Around(trail.goal, trail.goal, trail.radius));
    for (const Vec2 point : trail.points) {
      view = view.Joined(Box::Around(point, point, trail.radius));
    }
  }
  const double extent = std::max(view.high.x - view.low.x, view.high.y - view.low.y);
  const double cells = scene.open.area() > 0 ? 2 * scene.transform.cell_size : 0;
  return Box::Around(view.low, view.high, extent > 0 ? std::max(extent / 16, cells) : 1);
}

}  // namespace

void DrawWalls(const BitGrid& open, const WorldTransform& transform, Colour colour,
               Canvas& canvas) {
  for (int y = 0; y < open.height(); ++y) {
    for (int x = open.RunAfter({-1, y}); x < open.width(); x += open.RunAfter({x - 1, y})) {
      const int begin = x;
      while (x < open.width() && !open.Get({x, y})) ++x;
      canvas.FillBox(InWorld({begin, y, x, y + 1}, transform), colour);
    }
  }
}

Canvas DrawTrails(const TrailScene& scene, int longer_side) {
  const bool has_map = scene.open.area() > 0;
  Canvas canvas(ViewOf(scene), longer_side, has_map ? kWall : kGround);
  if (has_map) canvas.FillBox(InWorld(scene.open.bounds(), scene.transform), kGround);
  for (const Rect& rect : scene.closed) {
    canvas.FillBox(InWorld(rect, scene.transform), kClosedCells);
  }
  DrawWalls(scene.open, scene.transform, kWall, canvas);
  for (const avoid::Circle& circle : scene.circles) {
    canvas.FillDisc(circle.centre, circle.radius, kObstacle);
  }
  for (const avoid::Polygon& polygon : scene.polygons) canvas.FillPolygon(polygon, kObstacle);

  const double width = scene.trails.size() > 50 ? 0.6 : 1.6;
  for (size_t i = 0; i < scene.trails.size(); ++i) {
    const std::vector<Vec2>& points = scene.trails[i].points;
    for (size_t p = 1; p < points.size(); ++p) {
      canvas.DrawLine(points[p - 1], points[p], width, DistinctColour(i));
    }
  }
  for (size_t i = 0; i < scene.trails.size(); ++i) {
    canvas.FillDisc(scene.trails[i].points.back(), scene.trails[i].radius, DistinctColour(i));
  }
  for (const Trail& trail : scene.trails) {
    canvas.DrawLine(trail.goal, trail.goal, 2.5 * width, kInk);
  }
  return canvas;
}

}  // namespace wayfarer::picture
