#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "absl/types/span.h"
#include "core/path/budget.h"
#include "core/path/cost_flood.h"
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
  kTooLong,  // These two come only from options of the Navigator.
  kPartial,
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

  // The same for two open cells, in the units of the view's StepCosts; kNoPath if there is none.
  Cost CostBetween(const IndexedView& view, Cell start, Cell goal);

  // The path to whichever goal is cheapest. Goals that are not open are passed over.
  PathResult FindNearest(const IndexedView& view, Cell start, absl::Span<const Cell> goals);

  // All calls draw on this budget, until it is replaced.
  Budget& budget() { return budget_; }

  // Replaces it with one that also runs out once a search takes about `bytes` of memory.
  void SetLimits(int64_t steps, size_t bytes, std::function<bool()> cancelled);

  // Scratch memory that queries built on this one may use between calls.
  ViewCells& cells() { return cells_; }
  CostFlood& flood() { return flood_; }
  LabelScratch& label_scratch() { return label_scratch_; }

 private:
  struct Candidate {
    Cost least;
    Cell goal;
  };

  std::optional<PathResult> TryEachGoal(const IndexedView& view, Cell start);
  PathResult ResultOf(const IndexedView& view, Cost cost, const Waypoints* path) const;
  PathResult Answer(const IndexedView& view, Cell start, Cell goal, Waypoints* path);
  Cost Solve(const IndexedView& view, Cell start, Cell goal, Waypoints* path);
  Cost SearchStoredMap(const IndexedView& view, const Search& search);
  Cost SearchView(const IndexedView& view, const Search& search);

  Budget budget_;
  size_t most_bytes_ = 0;
  std::function<bool()> cancelled_;
  Frontier frontier_;
  CostFlood flood_;
  Waypoints path_;
  LabelScratch label_scratch_;
  DetourSearch detours_;
  ViewCells cells_;
  std::vector<Candidate> candidates_;
};

}  // namespace wayfarer
