// Plane geometry in world units. As on a map, x grows to the right and y downward.
#pragma once

#include <algorithm>
#include <cmath>
#include <ostream>

namespace wayfarer::avoid {

struct Vec2 {
  double x = 0;
  double y = 0;

  friend constexpr bool operator==(Vec2, Vec2) = default;
  friend constexpr Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
  friend constexpr Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }
  friend constexpr Vec2 operator-(Vec2 a) { return {-a.x, -a.y}; }
  friend constexpr Vec2 operator*(Vec2 a, double times) { return {a.x * times, a.y * times}; }
  friend std::ostream& operator<<(std::ostream& out, Vec2 v) {
    return out << '(' << v.x << ", " << v.y << ')';
  }
};

constexpr double Dot(Vec2 a, Vec2 b) { return a.x * b.x + a.y * b.y; }
// Positive when b points to the right of a.
constexpr double Cross(Vec2 a, Vec2 b) { return a.x * b.y - a.y * b.x; }
constexpr double SquaredLength(Vec2 v) { return Dot(v, v); }
inline double Length(Vec2 v) { return std::sqrt(SquaredLength(v)); }
constexpr Vec2 RightOf(Vec2 v) { return {-v.y, v.x}; }

// `v` turned to the right by the angle whose cosine and sine are `turn`.
constexpr Vec2 Rotated(Vec2 v, Vec2 turn) { return v * turn.x + RightOf(v) * turn.y; }

// `v`, shortened to `limit` if it is longer.
inline Vec2 Clamped(Vec2 v, double limit) {
  const double squared = SquaredLength(v);
  return squared <= limit * limit ? v : v * (limit / std::sqrt(squared));
}

struct Box {
  Vec2 low;
  Vec2 high;

  static constexpr Box Around(Vec2 a, Vec2 b, double margin = 0) {
    return {{std::min(a.x, b.x) - margin, std::min(a.y, b.y) - margin},
            {std::max(a.x, b.x) + margin, std::max(a.y, b.y) + margin}};
  }
  constexpr const Box& bounds() const { return *this; }
  constexpr Box Joined(const Box& other) const {
    return {{std::min(low.x, other.low.x), std::min(low.y, other.low.y)},
            {std::max(high.x, other.high.x), std::max(high.y, other.high.y)}};
  }
  constexpr bool Touches(const Box& other) const {
    return (low.x <= other.high.x) & (other.low.x <= high.x) & (low.y <= other.high.y) &
           (other.low.y <= high.y);
  }
  constexpr Vec2 Nearest(Vec2 point) const {
    return {std::clamp(point.x, low.x, high.x), std::clamp(point.y, low.y, high.y)};
  }
};

struct Segment {
  Vec2 from;
  Vec2 to;

  constexpr Vec2 Nearest(Vec2 point) const {
    const Vec2 along = to - from;
    const double reach = Dot(point - from, along);
    if (reach <= 0) return from;
    const double whole = SquaredLength(along);
    return reach >= whole ? to : from + along * (reach / whole);
  }
  constexpr double SquaredDistance(Vec2 point) const {
    return SquaredLength(point - Nearest(point));
  }
  // Whether `other` has an end on each side of this segment's line.
  constexpr bool Splits(const Segment& other) const {
    return Cross(to - from, other.from - from) * Cross(to - from, other.to - from) < 0;
  }
  constexpr double SquaredDistance(const Segment& other) const {
    if (Splits(other) && other.Splits(*this)) return 0;
    return std::min({SquaredDistance(other.from), SquaredDistance(other.to),
                     other.SquaredDistance(from), other.SquaredDistance(to)});
  }
};

}  // namespace wayfarer::avoid
