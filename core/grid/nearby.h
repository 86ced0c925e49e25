// Open cells around a place, by straight-line distance between cells.
#pragma once

#include <cstdint>
#include <vector>

#include "absl/functional/function_ref.h"
#include "core/grid/bit_grid.h"

namespace wayfarer {

// Says which cells count. It is asked about one cell of each horizontal run of open cells.
using RunFilter = absl::FunctionRef<bool(Cell)>;

// All open cells that count and are nearest to `target`, which may lie anywhere.
std::vector<Cell> NearestCells(const BitGrid& open, Cell target, RunFilter counts);

// The open cells within `radius` of `centre` that a step from outside that circle can enter.
std::vector<Cell> RimOfCircle(const BitGrid& open, Cell centre, double radius);

// Picks open cells that count within `radius` of `centre`, independently and each as likely as any
// other. The centre must be such a cell.
std::vector<Cell> PickCells(const BitGrid& open, Cell centre, double radius, RunFilter counts,
                            uint64_t seed, int count);

// Allows for the rounding of a radius that was given in other units.
inline bool WithinRadius(Cell a, Cell b, double radius) {
  return static_cast<double>(SquaredDistance(a, b)) <= radius * radius * (1 + 1e-12);
}

}  // namespace wayfarer
