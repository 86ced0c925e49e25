#include "clients/picture/map_picture.h"

#include "clients/picture/trails.h"

namespace wayfarer::picture {
namespace {

class MapPainter {
 public:
  MapPainter(const MapScene& scene, int longer_side)
      : scene_(scene),
        canvas_(BoxOf(scene.open.bounds()), longer_side, kFloor),
        pixels_per_cell_(1.0 * canvas_.width() / scene.open.width()) {}

  Canvas Paint() && {
    PaintTerrain();
    PaintFlowCosts();
    DrawWalls(scene_.open, {}, kMasonry, canvas_);
    for (const Rect& door : scene_.doors) canvas_.FillBox(BoxOf(door), kOpenDoor);
    for (const Rect& rect : scene_.closed) canvas_.FillBox(BoxOf(rect), kShutDoor);
    PaintFlowSteps();
    for (const Cell point : scene_.jump_points) canvas_.FillDisc(CentreOf(point), 0.17, kMark);
    for (size_t i = 0; i < scene_.jumps.size(); ++i) PaintJump(i);
    for (size_t i = 0; i < scene_.routes.size(); ++i) {
      PaintRoute(scene_.routes[i], DistinctColour(i));
    }
    return std::move(canvas_);
  }

 private:
  static constexpr Colour kFloor = {250, 249, 245};
  static constexpr Colour kMasonry = {60, 64, 72};
  static constexpr Colour kMud = {140, 175, 135};
  static constexpr Colour kRoad = {245, 225, 160};
  static constexpr Colour kOpenDoor = {235, 205, 165};
  static constexpr Colour kShutDoor = {190, 70, 55};
  static constexpr Colour kNear = {255, 235, 170};
  static constexpr Colour kFar = {150, 185, 225};
  static constexpr Colour kMark = {115, 120, 132};

  static Box BoxOf(const Rect& rect) {
    return {{1.0 * rect.left, 1.0 * rect.top}, {1.0 * rect.right, 1.0 * rect.bottom}};
  }
  static Vec2 CentreOf(Cell cell) { return {cell.x + 0.5, cell.y + 0.5}; }
  static Colour Mixed(Colour a, Colour b, double share) {
    const auto mix = [&](double from, double to) {
      return static_cast<uint8_t>(std::lerp(from, to, std::min(share, 1.0)));
    };
    return {mix(a.red, b.red), mix(a.green, b.green), mix(a.blue, b.blue)};
  }

  void Line(Vec2 from, Vec2 to, double cells_wide, Colour colour) {
    canvas_.DrawLine(from, to, std::max(cells_wide * pixels_per_cell_, 1.2), colour);
  }

  void PaintTerrain() {
    if (scene_.terrain.empty()) return;
    scene_.open.ForEachSet([&](Cell cell) {
      const float cost = scene_.terrain[cell.y * scene_.open.width() + cell.x];
      if (cost == 1) return;
      const double share = 0.2 + 0.8 * std::abs(std::log10(cost));
      canvas_.FillBox(BoxOf(Rect::At(cell)), Mixed(kFloor, cost > 1 ? kMud : kRoad, share));
    });
  }

  void PaintFlowCosts() {
    if (scene_.flow_costs.empty()) return;
    const Rect& window = scene_.flow_window;
    const double most = std::max(std::ranges::max(scene_.flow_costs), 1e-6F);
    for (int i = 0; i < std::ssize(scene_.flow_costs); ++i) {
      const Cell cell = {window.left + i % window.width(), window.top + i / window.width()};
      const float cost = scene_.flow_costs[i];
      if (cost >= 0) canvas_.FillBox(BoxOf(Rect::At(cell)), Mixed(kNear, kFar, cost / most));
    }
  }

  // Where cells are small, only every few of them get an arrow, and a larger one.
  void PaintFlowSteps() {
    const int stride = static_cast<int>(std::ceil(12 / pixels_per_cell_));
    const Rect& window = scene_.flow_window;
    for (int y = window.top; y < window.bottom; ++y) {
      for (int x = window.left; x < window.right; ++x) {
        const int key = scene_.FlowAt({x, y}) - '1';
        const Vec2 centre = CentreOf({x, y});
        if (key == 4) canvas_.FillDisc(centre, 0.35 * stride, kShutDoor);
        if (key < 0 || key > 8 || key == 4 || x % stride != 0 || y % stride != 0) continue;
        const Cell step = {key % 3 - 1, 1 - key / 3};
        const Vec2 ahead =
            Vec2{1.0 * step.x, 1.0 * step.y} * (0.28 * stride / std::hypot(step.x, step.y));
        const Vec2 aside = Vec2{ahead.y, -ahead.x} * 0.55;
        for (const Vec2 tail : {ahead * -1, ahead * 0.25 + aside, ahead * 0.25 - aside}) {
          Line(centre + tail, centre + ahead, 0.05, kMark);
        }
      }
    }
  }

  void PaintJump(size_t i) {
    const BoundedJump& jump = scene_.jumps[i];
    const double inset = 0.06 + 0.1 * (i % 4);  // Keeps apart the sides that boxes share.
    const Vec2 low = BoxOf(jump.bounds).low + Vec2{inset, inset};
    const Vec2 high = BoxOf(jump.bounds).high - Vec2{inset, inset};
    for (const Vec2 corner : {Vec2{low.x, high.y}, Vec2{high.x, low.y}}) {
      Line(low, corner, 0.08, DistinctColour(i));
      Line(corner, high, 0.08, DistinctColour(i));
    }
    const Cell offset = jump.to - jump.from;
    const Cell turn = jump.from + Sign(offset) * std::min(std::abs(offset.x), std::abs(offset.y));
    Line(CentreOf(jump.from), CentreOf(turn), 0.14, DistinctColour(i));
    Line(CentreOf(turn), CentreOf(jump.to), 0.14, DistinctColour(i));
    canvas_.FillDisc(CentreOf(jump.to), 0.3, DistinctColour(i));
    canvas_.FillDisc(CentreOf(jump.from), 0.38, kMasonry);
  }

  // From a ring to a disc.
  void PaintRoute(const Route& route, Colour colour) {
    const double scale = std::max(1.0, 10 / pixels_per_cell_);
    for (int i = 1; i < std::ssize(route.points); ++i) {
      const bool linked = std::ranges::binary_search(route.links, i - 1);
      Line(CentreOf(route.points[i - 1]), CentreOf(route.points[i]), linked ? 0 : 0.24 * scale,
           colour);
    }
    canvas_.FillDisc(CentreOf(route.points.back()), 0.45 * scale, colour);
    canvas_.FillDisc(CentreOf(route.points.front()), 0.45 * scale, colour);
    canvas_.FillDisc(CentreOf(route.points.front()), 0.25 * scale, kFloor);
  }

  const MapScene& scene_;
  Canvas canvas_;
  double pixels_per_cell_;
};

}  // namespace

Canvas DrawMap(const MapScene& scene, int longer_side) {
  // A whole number of pixels a cell, where there is room for one.
  const int cells = std::max(scene.open.width(), scene.open.height());
  return MapPainter(scene, cells > longer_side ? longer_side : longer_side / cells * cells).Paint();
}

}  // namespace wayfarer::picture
