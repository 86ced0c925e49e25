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

// Ignores search.goal, and ends at the cheapest cell that `is_goal`. All such cells lie in
// `bounds`.
Cost SearchStepsToAny(const StepSpace& space, const Search& search, const Rect& bounds,
                      absl::FunctionRef<bool(Cell)> is_goal);

}  // namespace wayfarer
