#pragma once

#include <limits>
#include <vector>

#include "core/path/path_finder.h"
#include "core/path/path_shaper.h"

namespace wayfarer {

enum class PathForm : uint8_t { kTurns, kCells, kSmooth, kCostOnly };

// Lengths and costs are in cells.
struct RouteOptions {
  static constexpr double kMaxRange = 1024;

  PathForm form = PathForm::kTurns;
  // Moves an end that is blocked or outside the map to the nearest open cell.
  bool snap = false;
  // Goes as near to an unreachable goal as it can, and as far along a long path as max_cost allows.
  bool partial = false;
  // Ends at the cheapest cell this close to the goal.
  double range = 0;
  double max_cost = std::numeric_limits<double>::infinity();
};

// Bits that tell which options changed a route.
enum Adjustment : uint8_t {
  kStartSnapped = 1,
  kGoalSnapped = 2,
  kWithinRange = 4,
  kClosestReachable = 8,
  kCutShort = 16,
};

struct Route : PathResult {
  bool has_path() const {
    return outcome == PathOutcome::kFound || outcome == PathOutcome::kPartial;
  }

  uint8_t adjustments = 0;
};

struct Query {
  Cell start;
  Cell goal;
};

// Shortest paths with the options that games ask for. Holds scratch memory only, so use one per
// thread, with any map. The points of a route stay valid until the next call.
class Navigator {
 public:
  Route Find(const IndexedView& view, Query query, const RouteOptions& options = {});

  // Calls use(route) for each query in turn, until that returns false. Faster than Find in a loop,
  // because it fetches what later queries will read while it answers earlier ones.
  template <typename Use>
  void FindEach(const IndexedView& view, absl::Span<const Query> queries,
                const RouteOptions& options, Use use) {
    for (size_t i = 0; i < queries.size(); ++i) {
      Prefetch(view, queries.subspan(i + 1));
      if (!use(Find(view, queries[i], options))) return;
    }
  }

  // The route to the cheapest goal, whose index goes to `chosen`. Ignores `partial` and `range`.
  Route FindNearest(const IndexedView& view, Cell start, absl::Span<const Cell> goals,
                    const RouteOptions& options, size_t& chosen);

  PathFinder& finder() { return finder_; }
  Budget& budget() { return finder_.budget(); }

 private:
  static void Prefetch(const IndexedView& view, absl::Span<const Query> next);

  // `cell` itself, or if it should be snapped, the open cells nearest to it.
  std::vector<Cell> Snapped(const IndexedView& view, Cell cell, bool snap);
  template <typename FindFrom>
  Route FromBestStart(const IndexedView& view, Cell start, bool snap, FindFrom find_from);
  Route Approach(const IndexedView& view, Cell start, Cell goal, const RouteOptions& options);
  Route Shape(const IndexedView& view, Route route, const RouteOptions& options);

  PathFinder finder_;
  PathShaper shaper_;
};

}  // namespace wayfarer
