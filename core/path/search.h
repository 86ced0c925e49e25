#pragma once

#include "absl/functional/function_ref.h"
#include "core/path/budget.h"
#include "core/path/frontier.h"
#include "core/path/waypoints.h"

namespace wayfarer {

// Closed cells may have cut the goal off, and a search finds that out only by trying everything. A
// sure test reads the whole map, which pays once a search has taken about as long as that would.
struct Doubt {
  int64_t after;  // Steps.
  absl::FunctionRef<bool()> reachable;
};

// One query, and the memory to answer it with. A search returns the cost of a shortest path, or
// kNoPath if there is none or the budget ran out. Both ends are open cells.
struct Search {
  // Pays for `more` steps and adds them to `steps`, the search's count so far.
  bool MayGoOn(int64_t& steps, int64_t more) const {
    const bool doubts = doubt != nullptr && steps <= doubt->after && doubt->after < steps + more;
    steps += more;
    return budget.Spend(more) && (!doubts || doubt->reachable());
  }

  Cell start;
  Cell goal;
  Budget& budget;
  Frontier& frontier;
  Waypoints* path;  // Holds the start, and receives the rest. Null if only the cost is wanted.
  const Doubt* doubt = nullptr;
};

}  // namespace wayfarer
