// A* from cell to cell: the one search for all that jumps cannot do, such as terrain, links and the
// other diagonal rules.
#pragma once

#include "absl/functional/function_ref.h"
#include "core/path/cost_flood.h"
#include "core/path/landmarks.h"
#include "core/path/search.h"

namespace wayfarer {

struct StepSpace {
  const Map& map;
  const Ground& ground;
  const BitGrid& open;         // The ground's open cells, or some of them.
  const Landmarks* landmarks;  // May be null.
  CostFlood& flood;
};

Cost SearchSteps(const StepSpace& space, const Search& search);

struct GoalSet {
  Rect bounds;  // Of all goals.
  absl::FunctionRef<bool(Cell)> includes;
};

// The same to the cheapest of many goals. `path` holds the start, and receives the rest.
Cost SearchStepsToAny(const StepSpace& space, Cell start, const GoalSet& goals, Budget& budget,
                      Waypoints& path);

}  // namespace wayfarer
