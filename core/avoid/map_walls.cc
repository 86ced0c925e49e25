#include "core/avoid/map_walls.h"

#include <array>
#include <bit>
#include <cstring>
#include <utility>

namespace wayfarer::avoid {
namespace {

// For values of -1 and above.
int FloorNearMap(double value) { return static_cast<int>(value + 1) - 1; }

// The bits of `cell` and of those to the east of it, at least so many.
constexpr int kCellsAtAGlance = 57;
uint64_t CellsFrom(const BitGrid& open, Cell cell) {
  static_assert(std::endian::native == std::endian::little);
  uint64_t bits = 0;
  std::memcpy(&bits, reinterpret_cast<const char*>(open.Row(cell.y)) + (cell.x >> 3), sizeof bits);
  return bits >> (cell.x & 7);
}

bool BoxBlocks(const Box& box, const Segment& path, double radius) {
  const double squared = radius * radius;
  if (SquaredLength(box.Nearest(path.to) - path.to) < squared) return true;
  if (SquaredLength(box.Nearest(path.from) - path.from) < squared) return true;
  const std::array<Vec2, 4> corners = {
      {box.low, {box.high.x, box.low.y}, box.high, {box.low.x, box.high.y}}};
  int on_right = 0;
  for (const Vec2 corner : corners) {
    if (path.SquaredDistance(corner) < squared) return true;
    on_right += static_cast<int>(Cross(path.to - path.from, corner - path.from) > 0);
  }
  return on_right % 4 != 0 && box.Touches(Box::Around(path.from, path.to));
}

// Whether test(box) holds for a run of blocked cells of row y between columns `first` and `last`.
// These may lie in the grid's border.
template <typename Test>
bool AnyBlockedRun(const BitGrid& open, int y, int first, int last, const Test& test) {
  for (int x = first;;) {
    if (x >= 0) x += open.RunAfter({x - 1, y}, last - x);
    if (x > last) return false;
    const int begin = x;
    do {
      ++x;
    } while (x <= last && !open.Get({x, y}));
    if (test(Box{{1.0 * begin, 1.0 * y}, {1.0 * x, y + 1.0}})) return true;
    if (x > last) return false;
  }
}

}  // namespace

MapWalls::MapWalls(const MapView& view)
    : open_(&view.stored()),
      origin_{view.map().transform().origin.x, view.map().transform().origin.y},
      cell_size_(view.map().transform().cell_size),
      cells_per_unit_(1 / cell_size_) {
  std::vector<Box> closed;
  closed.reserve(view.closed().size());
  for (const Rect& rect : view.closed()) {
    closed.push_back({{1.0 * rect.left, 1.0 * rect.top}, {1.0 * rect.right, 1.0 * rect.bottom}});
  }
  closed_ = BoxTree<Box>(std::move(closed));
}

bool MapWalls::Contain(Vec2 point) const {
  // A point on a wall's very face is in it.
  constexpr double kHair = 1e-9;
  return Block({point, point}, kHair * cell_size_);
}

bool MapWalls::Block(const Segment& path, double radius) const {
  const Segment line = {ToGrid(path.from), ToGrid(path.to)};
  const double r = radius * cells_per_unit_;
  const Box swept = Box::Around(line.from, line.to, r);
  if (swept.low.x < 0 || swept.low.y < 0 || swept.high.x > open_->width() ||
      swept.high.y > open_->height()) {
    return true;
  }
  const auto blocks = [&](const Box& box) { return BoxBlocks(box, line, r); };

  // In each row, only the columns that the line passes within r of that row are read.
  const Vec2 along = line.to - line.from;
  const bool narrow = std::abs(along.x) < 2 || std::abs(along.y) < 1;
  const double slope = narrow ? 0 : along.x / along.y;
  const double span = narrow ? swept.high.x - swept.low.x : std::abs(slope) * (2 * r + 1) + 2 * r;
  const int top = static_cast<int>(swept.low.y);
  const double top_left =
      narrow ? swept.low.x : line.from.x + slope * (top + 0.5 - line.from.y) - span / 2;
  // Most rows are open, and one load shows that.
  const bool glance = span < kCellsAtAGlance - 2;
  const uint64_t columns = glance ? (uint64_t{4} << static_cast<int>(span)) - 1 : 0;
  for (int y = top; y <= static_cast<int>(swept.high.y); ++y) {
    const double left = top_left + slope * (y - top);
    const int first = static_cast<int>(std::min(std::max(left, swept.low.x), swept.high.x));
    if (glance && (~CellsFrom(*open_, {first, y}) & columns) == 0) continue;
    const int last = static_cast<int>(std::clamp(left + span, swept.low.x, swept.high.x));
    if (AnyBlockedRun(*open_, y, first, last, blocks)) return true;
  }
  return closed_.Any(Sweep(line, r), blocks);
}

void MapWalls::AddEdgesNear(Vec2 point, double reach, std::vector<Edge>& edges) const {
  const Vec2 centre = ToGrid(point);
  const auto add_sides = [&](const Box& box) {
    const auto add = [&](Vec2 a, Vec2 b) { edges.push_back({{ToWorld(a), ToWorld(b)}}); };
    if (centre.x <= box.low.x) add(box.low, {box.low.x, box.high.y});
    if (centre.x >= box.high.x) add({box.high.x, box.low.y}, box.high);
    if (centre.y <= box.low.y) add(box.low, {box.high.x, box.low.y});
    if (centre.y >= box.high.y) add({box.low.x, box.high.y}, box.high);
    return false;
  };
  const Box near = Box::Around(centre, centre, reach * cells_per_unit_);
  const Box bordered = {{-1, -1}, {1.0 * open_->width(), 1.0 * open_->height()}};
  const Vec2 low = bordered.Nearest(near.low);
  const Vec2 high = bordered.Nearest(near.high);
  for (int y = FloorNearMap(low.y); y <= FloorNearMap(high.y); ++y) {
    AnyBlockedRun(*open_, y, FloorNearMap(low.x), FloorNearMap(high.x), add_sides);
  }
  closed_.ForEach(near, add_sides);
}

std::optional<int> MapWalls::OpenInRow(int x, int y, int dx, int limit) const {
  const int start = x;
  while (open_->Contains({x, y}) && std::abs(x - start) <= limit) {
    if (open_->Row(y)[x >> 6] == 0) {
      x = dx > 0 ? (x | 63) + 1 : (x & ~63) - 1;
    } else if (!open_->Get({x, y})) {
      x += dx;
    } else {
      const Vec2 centre = {x + 0.5, y + 0.5};
      const bool skipped = closed_.Any(Box{centre, centre}, [&](const Box& closed) {
        x = static_cast<int>(dx > 0 ? closed.high.x : closed.low.x - 1);
        return true;
      });
      if (!skipped) return x;
    }
  }
  return std::nullopt;
}

std::optional<Vec2> MapWalls::NearestOpen(Vec2 point) const {
  constexpr int kFarthest = 512;
  const Box centres = {{0.5, 0.5}, {open_->width() - 0.5, open_->height() - 0.5}};
  const Vec2 from = centres.Nearest(ToGrid(point));
  std::optional<Vec2> nearest;
  double distance = kFarthest;
  const auto try_row = [&](int y) {
    for (const int dx : {1, -1}) {
      const auto x = OpenInRow(static_cast<int>(from.x), y, dx, static_cast<int>(distance) + 1);
      if (!x) continue;
      const Vec2 centre = {*x + 0.5, y + 0.5};
      if (Length(centre - from) >= distance) continue;
      distance = Length(centre - from);
      nearest = ToWorld(centre);
    }
  };
  for (int dy = 0; dy < distance + 1; ++dy) {
    try_row(static_cast<int>(from.y) + dy);
    if (dy > 0) try_row(static_cast<int>(from.y) - dy);
  }
  return nearest;
}

}  // namespace wayfarer::avoid
