// The shapes that a request puts in its agents' way.
#pragma once

#include <cstdint>
#include <vector>

#include "absl/types/span.h"
#include "core/avoid/box_tree.h"
#include "core/avoid/vec2.h"

namespace wayfarer::avoid {

struct Circle {
  Vec2 centre;
  double radius = 0;
};

// Convex or not, in either winding order. Two corners make a thin wall.
using Polygon = std::vector<Vec2>;

// A piece of a wall's outline: all points within `radius` of a segment.
struct Edge {
  static constexpr uint32_t kNoPolygon = UINT32_MAX;

  Segment segment;
  double radius = 0;
  uint32_t polygon = kNoPolygon;  // The one that it is a side of.

  Box bounds() const { return Box::Around(segment.from, segment.to, radius); }
};

// Circles and polygons, indexed. They may overlap. Immutable, so any thread may read it.
class Obstacles {
 public:
  Obstacles() = default;
  Obstacles(absl::Span<const Circle> circles, absl::Span<const Polygon> polygons);

  bool empty() const { return edges_.empty(); }
  const BoxTree<Edge>& edges() const { return edges_; }

  bool Contain(Vec2 point) const;

  // Whether a disc that moves along `path` meets an outline.
  bool Block(const Segment& path, double radius) const;

 private:
  BoxTree<Edge> edges_;
  std::vector<Box> polygon_bounds_;
  BoxTree<Box> polygons_;  // The same, indexed.
};

}  // namespace wayfarer::avoid
