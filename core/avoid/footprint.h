#pragma once

#include <vector>

#include "core/avoid/obstacles.h"
#include "core/grid/map.h"

namespace wayfarer::avoid {

// The cells of `map` that circles and the outlines of polygons reach into. Stops once it has more
// than `enough` rectangles.
std::vector<Rect> FootprintOf(const Obstacles& obstacles, const Map& map, size_t enough);

}  // namespace wayfarer::avoid
