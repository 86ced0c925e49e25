#pragma once

#include "absl/types/span.h"
#include "core/path/path_finder.h"

namespace wayfarer {

inline constexpr double kNoCost = -1;

// Writes the cost from each start to each goal into `costs`, start by start: kNoCost where there is
// no path or an end is not open. The result is incomplete if the finder's budget runs out.
void ComputeCostMatrix(const IndexedView& view, absl::Span<const Cell> starts,
                       absl::Span<const Cell> goals, PathFinder& finder, absl::Span<double> costs);

}  // namespace wayfarer
