// Straight lines between the centres of cells, at any angle.
#pragma once

#include "core/grid/bit_grid.h"
#include "core/grid/movement.h"
#include "core/grid/terrain.h"

namespace wayfarer {

struct Ray {
  bool clear;
  Cell hit;   // The first cell in the way, or the end if there is none.
  Cell stop;  // The last open cell before it, or the start.
};

// A ray is stopped by each cell that it enters. Where it passes exactly between two diagonal cells,
// `rule` decides. An agent wider than a cell must fit with its whole square all the way. `open` is
// for that agent size; both ends may lie anywhere. Whether it is clear does not depend on
// direction.
Ray CastRay(const BitGrid& open, DiagonalRule rule, int agent_size, Cell from, Cell to);

// The length of a line inside the map, each stretch weighted by the dearest ground that it enters.
// Along a row, column or diagonal this is the cost of the steps.
double CostOfLine(const Terrain& terrain, Cell from, Cell to);

}  // namespace wayfarer
