// Between outlines, cells and rectangles.
#pragma once

#include <vector>

#include "clients/import/level.h"
#include "core/grid/bit_grid.h"

namespace wayfarer::client {

// Clockwise from `corner`.
std::vector<Position> BoxOutline(Position corner, double width, double height);

// The cells of `bounds` that a shape covers, in runs that may overlap: those whose centre it holds
// or, for a line or a shape too thin to hold a centre, those that its outline passes through.
std::vector<Rect> CellsOf(const Shape& shape, const Rect& bounds);

// Rectangles that together are exactly the set cells.
std::vector<Rect> RectanglesOf(BitGrid cells);

}  // namespace wayfarer::client
