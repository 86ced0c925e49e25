// Between outlines, cells and rectangles.
#pragma once

#include <vector>

#include "absl/functional/function_ref.h"
#include "clients/import/level.h"
#include "core/grid/bit_grid.h"

namespace wayfarer::client {

// Clockwise from `corner`.
std::vector<Position> BoxOutline(Position corner, double width, double height);

// The smallest rectangle that holds both. `a` may be empty.
Rect BoxAround(const Rect& a, const Rect& b);

// Visits the cells of `bounds` that a shape covers, in runs that may overlap: those whose centre it
// holds or, for a line or a shape too thin to hold a centre, those that its outline passes through.
// The outline must be finite.
using RunVisitor = absl::FunctionRef<void(const Rect& run)>;
void ForEachRun(const Shape& shape, const Rect& bounds, RunVisitor visit);

// Rectangles that together are exactly the set cells, or the first `enough` of those.
std::vector<Rect> RectanglesOf(BitGrid cells, size_t enough);

}  // namespace wayfarer::client
