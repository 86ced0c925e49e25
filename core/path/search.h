#pragma once

#include "core/path/budget.h"
#include "core/path/frontier.h"
#include "core/path/waypoints.h"

namespace wayfarer {

// One query, and the memory to answer it with. A search returns the cost of a shortest path, or
// kNoPath if there is none or the budget ran out. Both ends are open cells.
struct Search {
  Cell start;
  Cell goal;
  Budget& budget;
  Frontier& frontier;
  Waypoints* path;  // Holds the start, and receives the rest. Null if only the cost is wanted.
};

}  // namespace wayfarer
