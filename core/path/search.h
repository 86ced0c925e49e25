#pragma once

#include "absl/functional/function_ref.h"
#include "core/path/budget.h"
#include "core/path/frontier.h"
#include "core/path/waypoints.h"

namespace wayfarer {

// Closed cells may have cut the goal off, and a search finds that out only by trying everything. A
// sure test reads the whole map, which pays once a search has taken about as long as that would.
struct Doubt {
  int64_t after;  // Expansions.
  absl::FunctionRef<bool()> reachable;
};

// One query, and the memory to answer it with. A search returns the cost of a shortest path, or
// kNoPath if there is none or the budget ran out. Both ends are open cells.
struct Search {
  // Call before each expansion, counting from 1, with what it costs the budget.
  bool MayGoOn(int64_t expansions, int64_t steps = 1) const {
    return budget.Spend(steps) &&
           (doubt == nullptr || expansions != doubt->after || doubt->reachable());
  }

  Cell start;
  Cell goal;
  Budget& budget;
  Frontier& frontier;
  Waypoints* path;  // Holds the start, and receives the rest. Null if only the cost is wanted.
  const Doubt* doubt = nullptr;
};

}  // namespace wayfarer
