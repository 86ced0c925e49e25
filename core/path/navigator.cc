#include "core/path/navigator.h"

#include <algorithm>
#include <tuple>

#include "core/grid/nearby.h"

namespace wayfarer {
namespace {

// Budget steps for reading around a cell, or the whole map at worst.
int64_t StepsToScan(const IndexedView& view) { return view.stored().area() / 256; }

// Where a path can first come within range.
std::vector<Cell> WaysIntoRange(const IndexedView& view, Cell start, Cell goal, double range) {
  if (WithinRadius(start, goal, range)) return {start};
  std::vector<Cell> cells = RimOfCircle(view.stored(), goal, range);
  for (const Ground::Hop& hop : view.ground().hops()) {
    if (WithinRadius(hop.to, goal, range)) cells.push_back(hop.to);
  }
  return cells;
}

}  // namespace

void Navigator::Prefetch(const IndexedView& view, absl::Span<const Query> next) {
  const HubLabels* labels = view.index().labels.get();
  if (labels == nullptr || next.size() < 2) return;
  for (const Cell cell : {next[0].start, next[0].goal}) {
    if (view.stored().Contains(cell)) labels->PrefetchLabel(cell);
  }
  for (const Cell cell : {next[1].start, next[1].goal}) {
    if (view.stored().Contains(cell)) labels->PrefetchAddress(cell);
  }
}

std::vector<Cell> Navigator::Snapped(const IndexedView& view, Cell cell, bool snap) {
  if (!snap || view.Open(cell)) return {cell};
  std::vector<Cell> nearest =
      NearestCells(finder_.cells().Open(view), cell, [](Cell) { return true; });
  if (nearest.empty()) nearest = {cell};
  budget().Spend(std::min(SquaredDistance(cell, nearest[0]) / 16, StepsToScan(view)));
  return nearest;
}

// A start inside a thin wall is equally near to both sides; the better route decides between them.
template <typename FindFrom>
Route Navigator::FromBestStart(const IndexedView& view, Cell start, bool snap, FindFrom find_from) {
  const std::vector<Cell> starts = Snapped(view, start, snap);
  Cell best = starts[0];
  if (starts.size() > 1) {
    std::vector<std::tuple<bool, bool, double>> ranks;
    for (const Cell candidate : starts) {
      const Route route = find_from(candidate);
      ranks.emplace_back(route.outcome != PathOutcome::kFound, !route.has_path(), route.cost);
    }
    best = starts[std::ranges::min_element(ranks) - ranks.begin()];
  }
  Route route = find_from(best);
  if (best != start) route.adjustments |= kStartSnapped;
  return route;
}

Route Navigator::Approach(const IndexedView& view, Cell start, Cell goal,
                          const RouteOptions& options) {
  Route route{{PathOutcome::kGoalBlocked}};
  if (options.range > 0) {
    route = {finder_.FindNearest(view, start, WaysIntoRange(view, start, goal, options.range))};
  }
  // Snapping moves the goal only if no open cell is within range of it.
  const bool no_cell_in_range = route.outcome == PathOutcome::kGoalBlocked;
  if (no_cell_in_range) {
    route = {finder_.FindNearest(view, start, Snapped(view, goal, options.snap))};
  }
  if (route.has_path()) {
    if (route.points.back() != goal) {
      route.adjustments = no_cell_in_range ? kGoalSnapped : kWithinRange;
    }
    return route;
  }
  if (!options.partial || !view.Open(start)) return route;
  if (!budget().Spend(StepsToScan(view))) return {{PathOutcome::kOverBudget}};

  const BitGrid& open = finder_.cells().Open(view);
  const Reach& reach = finder_.cells().ReachFrom(view, start);
  route = {finder_.FindNearest(
      view, start, NearestCells(open, goal, [&](Cell cell) { return reach.Includes(cell); }))};
  if (!route.has_path()) return route;
  route.outcome = PathOutcome::kPartial;
  route.adjustments = kClosestReachable;
  return route;
}

Route Navigator::Shape(const IndexedView& view, Route route, const RouteOptions& options) {
  constexpr double kRounding = 1e-7;
  if (!route.has_path()) return route;
  PathResult& path = route;
  if (path.cost > options.max_cost * (1 + kRounding)) {
    if (!options.partial) return {{PathOutcome::kTooLong}};
    path = shaper_.CutShort(view.map(), path, options.max_cost);
    route.adjustments |= kCutShort;
  }
  switch (options.form) {
    case PathForm::kTurns:
      break;
    case PathForm::kCells:
      path = shaper_.EveryCell(path);
      if (!budget().Spend(path.points.size() / 16)) return {{PathOutcome::kOverBudget}};
      break;
    case PathForm::kSmooth:
      path = shaper_.Smooth(view, finder_.cells().Open(view), path, budget());
      break;
    case PathForm::kCostOnly:
      path = {path.outcome, path.cost};
      break;
  }
  return route;
}

Route Navigator::Find(const IndexedView& view, Query query, const RouteOptions& options) {
  if (!budget().Spend()) return {{PathOutcome::kOverBudget}};
  if (options.snap || options.partial || options.range > 0) {
    const auto approach = [&](Cell start) { return Approach(view, start, query.goal, options); };
    return Shape(view, FromBestStart(view, query.start, options.snap, approach), options);
  }
  return Shape(view,
               {options.form == PathForm::kCostOnly ? finder_.Measure(view, query.start, query.goal)
                                                    : finder_.Find(view, query.start, query.goal)},
               options);
}

Route Navigator::FindNearest(const IndexedView& view, Cell start, absl::Span<const Cell> goals,
                             const RouteOptions& options, size_t& chosen) {
  std::vector<Cell> cells;
  std::vector<size_t> goal_of_cell;
  for (size_t i = 0; i < goals.size() && !budget().spent(); ++i) {
    for (const Cell cell : Snapped(view, goals[i], options.snap)) {
      cells.push_back(cell);
      goal_of_cell.push_back(i);
    }
  }
  if (budget().spent()) return {{PathOutcome::kOverBudget}};
  Route route = FromBestStart(view, start, options.snap, [&](Cell from) {
    Route found{finder_.FindNearest(view, from, cells)};
    // A lone goal outside the map is passed over as one of many would be.
    if (found.outcome == PathOutcome::kOutOfBounds && view.stored().Contains(from)) {
      found.outcome = view.Open(from) ? PathOutcome::kGoalBlocked : PathOutcome::kStartBlocked;
    }
    return found;
  });
  if (!route.has_path()) return route;
  chosen = goal_of_cell[std::ranges::find(cells, route.points.back()) - cells.begin()];
  if (goals[chosen] != route.points.back()) route.adjustments |= kGoalSnapped;
  RouteOptions whole = options;
  whole.partial = false;
  return Shape(view, route, whole);
}

}  // namespace wayfarer
