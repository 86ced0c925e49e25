#pragma once

#include <vector>

#include "clients/picture/canvas.h"
#include "core/avoid/obstacles.h"
#include "core/grid/bit_grid.h"
#include "core/grid/world_transform.h"

namespace wayfarer::picture {

struct Trail {
  std::vector<Vec2> points;  // Not empty.
  Vec2 goal;
  double radius = 0;
};

// What happened in one game instance.
struct TrailScene {
  BitGrid open;  // Has no cells where there is no map.
  WorldTransform transform;
  std::vector<Rect> closed;
  std::vector<avoid::Circle> circles;
  std::vector<avoid::Polygon> polygons;
  std::vector<Trail> trails;  // Not empty.
};

// Fills the cells that are not open.
void DrawWalls(const BitGrid& open, const WorldTransform& transform, Colour colour, Canvas& canvas);

// Shows the part of the world that the agents moved in: each one's trail, its disc where it ended,
// and its goal as a dot.
Canvas DrawTrails(const TrailScene& scene, int longer_side);

}  // namespace wayfarer::picture
