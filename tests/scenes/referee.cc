#include "tests/scenes/referee.h"

#include <cmath>

namespace wayfarer::avoid {
namespace {

// Whether a convex function of the points of a segment gets down to `limit`, by ternary search. It
// changes no faster than the point moves, as any distance does.
template <typename Distance>
bool GetsWithin(double limit, Vec2 from, Vec2 to, const Distance& distance) {
  for (int i = 0; i < 80; ++i) {
    const Vec2 third = (to - from) * (1.0 / 3);
    const double early = distance(from + third);
    const double late = distance(to - third);
    if (std::min(early, late) <= limit) return true;
    if (std::min(early, late) - Length(third) > limit) return false;
    if (early < late) {
      to = to - third;
    } else {
      from = from + third;
    }
  }
  return false;
}

bool InPolygon(const Polygon& polygon, Vec2 point) {
  double turned = 0;
  for (size_t i = 0; i < polygon.size(); ++i) {
    const Vec2 a = polygon[i] - point;
    const Vec2 b = polygon[(i + 1) % polygon.size()] - point;
    turned += std::atan2(Cross(a, b), Dot(a, b));
  }
  return std::abs(turned) > 4;
}

}  // namespace

Referee::Referee(const Map* map, const Group& group)
    : has_map_(map != nullptr), circles_(group.circles), polygons_(group.polygons) {
  if (map == nullptr) return;
  open_ = map->open();
  transform_ = map->transform();
  for (const uint32_t door : group.closed_doors) open_.Fill(map->doors()[door].rect, false);
  for (const Rect& rect : group.blocked) open_.Fill(rect, false);
}

bool Referee::CrossesCells(Vec2 from, Vec2 to, double radius) const {
  const Vec2 origin = {transform_.origin.x, transform_.origin.y};
  from = (from - origin) * (1 / transform_.cell_size);
  to = (to - origin) * (1 / transform_.cell_size);
  radius /= transform_.cell_size;
  const Box box = Box::Around(from, to, radius);
  for (int y = static_cast<int>(std::floor(box.low.y)); y <= box.high.y; ++y) {
    for (int x = static_cast<int>(std::floor(box.low.x)); x <= box.high.x; ++x) {
      if (open_.Contains({x, y}) && open_.Get({x, y})) continue;
      const auto distance = [&](Vec2 point) {
        return Length({std::max(std::abs(point.x - x - 0.5) - 0.5, 0.0),
                       std::max(std::abs(point.y - y - 0.5) - 0.5, 0.0)});
      };
      if (GetsWithin(radius, from, to, distance)) return true;
    }
  }
  return false;
}

bool Referee::Crosses(Vec2 from, Vec2 to, double radius) const {
  radius = std::max(radius * (1 - 1e-4), 1e-9);
  if (has_map_ && CrossesCells(from, to, radius)) return true;
  for (const Circle& circle : circles_) {
    const auto distance = [&](Vec2 point) { return Length(point - circle.centre); };
    if (GetsWithin(radius + circle.radius, from, to, distance)) return true;
  }
  for (const Polygon& polygon : polygons_) {
    if (InPolygon(polygon, from)) return true;
    for (size_t i = 0; i < polygon.size(); ++i) {
      const Vec2 a = polygon[i];
      const Vec2 b = polygon[(i + 1) % polygon.size()];
      const auto distance = [&](Vec2 point) {
        const bool beside = Dot(point - a, b - a) > 0 && Dot(point - b, a - b) > 0;
        return beside ? std::abs(Cross(b - a, point - a)) / Length(b - a)
                      : std::min(Length(point - a), Length(point - b));
      };
      if (GetsWithin(radius, from, to, distance)) return true;
    }
  }
  return false;
}

double DeepestOverlap(absl::Span<const Agent> agents) {
  std::vector<Circle> discs;
  double widest = 0;
  for (const Agent& agent : agents) {
    discs.push_back({agent.position, agent.radius});
    widest = std::max(widest, agent.radius);
  }
  std::sort(discs.begin(), discs.end(),
            [](const Circle& a, const Circle& b) { return a.centre.x < b.centre.x; });
  double deepest = 0;
  for (size_t i = 0; i < discs.size(); ++i) {
    const double last_x = discs[i].centre.x + discs[i].radius + widest;
    for (size_t j = i + 1; j < discs.size() && discs[j].centre.x < last_x; ++j) {
      const double apart = discs[i].radius + discs[j].radius;
      const double squared = SquaredLength(discs[i].centre - discs[j].centre);
      if (squared < apart * apart) deepest = std::max(deepest, 1 - std::sqrt(squared) / apart);
    }
  }
  return deepest;
}

}  // namespace wayfarer::avoid
