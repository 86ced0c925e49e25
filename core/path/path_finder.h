#pragma once

#include <cstdint>

#include "absl/types/span.h"
#include "core/path/budget.h"
#include "core/path/detour_search.h"
#include "core/path/hub_labels.h"
#include "core/path/indexed_map.h"
#include "core/path/view_cells.h"

namespace wayfarer {

enum class PathOutcome : uint8_t {
  kFound,
  kUnreachable,
  kStartBlocked,
  kGoalBlocked,
  kOutOfBounds,
  kOverBudget,
};

struct PathResult {
  PathOutcome outcome = PathOutcome::kUnreachable;
  double cost = 0;                   // In straight steps on plain ground.
  absl::Span<const Cell> points;     // Both ends, and each cell where the path turns.
  absl::Span<const uint32_t> links;  // Each i for which a link leads from points[i] to the next.
};

// Finds shortest paths, by the fastest index that a view has. Holds scratch memory only, so use one
// per thread, with any map.
class PathFinder {
 public:
  // The returned points stay valid until the next call.
  PathResult Find(const IndexedView& view, Cell start, Cell goal);

  // The same without the points.
  PathResult Measure(const IndexedView& view, Cell start, Cell goal);

  // All calls draw on this budget, until it is replaced.
  Budget& budget() { return budget_; }

 private:
  PathResult Answer(const IndexedView& view, Cell start, Cell goal, Waypoints* path);
  Cost SearchStoredMap(const IndexedView& view, const Search& search);
  Cost SearchAroundClosed(const IndexedView& view, const Search& search);
  Cost SearchView(const IndexedView& view, const Search& search);

  Budget budget_;
  Frontier frontier_;
  Waypoints path_;
  LabelScratch label_scratch_;
  DetourSearch detours_;
  ViewCells cells_;
};

}  // namespace wayfarer
