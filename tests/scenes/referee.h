// Judges agents' motion by plain geometry that shares nothing with core/avoid's.
#pragma once

#include "absl/types/span.h"
#include "core/avoid/group.h"
#include "core/grid/bit_grid.h"
#include "core/grid/map.h"

namespace wayfarer::avoid {

// Knows where a group's walls are.
class Referee {
 public:
  // `map` may be null.
  Referee(const Map* map, const Group& group);

  // Whether a disc that goes straight from one point to the other enters a wall, by more than a
  // ten-thousandth of its radius.
  bool Crosses(Vec2 from, Vec2 to, double radius) const;

 private:
  bool CrossesCells(Vec2 from, Vec2 to, double radius) const;

  bool has_map_;
  BitGrid open_;
  WorldTransform transform_;
  std::vector<Circle> circles_;
  std::vector<Polygon> polygons_;
};

// The most by which two agents overlap, as a share of the sum of their radii.
double DeepestOverlap(absl::Span<const Agent> agents);

}  // namespace wayfarer::avoid
