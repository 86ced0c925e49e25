#pragma once

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "core/grid/bit_grid.h"

namespace wayfarer::picture {

struct Route {
  std::vector<Cell> points;  // Not empty.
  std::vector<int> links;    // Each i for which a link leads from points[i] to the next.
};

// A jump from a corner, and the box around all goals whose shortest path starts with it.
struct BoundedJump {
  Cell from;
  Cell to;
  Rect bounds;
};

// A map, and what is to be shown on it. All is in cells.
struct MapScene {
  // The character of `flow` for a cell; - if it is not reached.
  char FlowAt(Cell cell) const;

  BitGrid open;
  std::vector<float> terrain;  // Empty, or each cell's cost, row by row.
  std::vector<Rect> doors;
  std::vector<Rect> closed;
  std::vector<Route> routes;
  std::vector<Cell> jump_points;
  std::vector<BoundedJump> jumps;

  // As in ComputeFlowFieldResponse.
  Rect flow_window;
  std::vector<std::string> flow;
  std::vector<float> flow_costs;
};

// The primary jump points of JPS+, row by row.
std::vector<Cell> JumpPointsOf(const BitGrid& open);

// Builds the map's goal bounds, and returns those of one jump point.
absl::StatusOr<std::vector<BoundedJump>> GoalBoundsAt(const BitGrid& open, Cell corner);

}  // namespace wayfarer::picture
