// Where a map lies in a game's world.
#pragma once

#include <algorithm>
#include <cmath>

#include "core/grid/geometry.h"

namespace wayfarer {

struct Position {
  double x = 0;
  double y = 0;

  friend constexpr bool operator==(Position, Position) = default;
};

// In grid units, cell (x, y) covers [x, x + 1) x [y, y + 1). Its top-left corner lies at
// origin + (x, y) * cell_size in the world.
struct WorldTransform {
  Position origin;
  double cell_size = 1;

  Position ToGrid(Position world) const {
    return {(world.x - origin.x) / cell_size, (world.y - origin.y) / cell_size};
  }
  Position ToWorld(Position grid) const {
    return {origin.x + grid.x * cell_size, origin.y + grid.y * cell_size};
  }

  // The top-left cell of an agent of `size` cells whose centre is at `world`, which must be finite.
  // For size 1 that is the cell that holds the position.
  Cell CellAt(Position world, int size = 1) const {
    const auto floor = [size](double value) {
      constexpr double kFarOutside = 1e9;
      return static_cast<int32_t>(
          std::floor(std::clamp(value - (size - 1) / 2.0, -kFarOutside, kFarOutside)));
    };
    const Position grid = ToGrid(world);
    return {floor(grid.x), floor(grid.y)};
  }

  // The centre of an agent of `size` cells whose top-left cell is `cell`.
  Position CentreOf(Cell cell, int size = 1) const {
    return ToWorld({cell.x + size / 2.0, cell.y + size / 2.0});
  }
};

}  // namespace wayfarer
