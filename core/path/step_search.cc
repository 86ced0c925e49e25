#include "core/path/step_search.h"

#include <algorithm>
#include <vector>

namespace wayfarer {
namespace {

// A lower bound on the cost to a rectangle that needs no index: walk there, or end by a link.
class WalkEstimate {
 public:
  WalkEstimate(const Ground& ground, const Rect& goals) : costs_(ground.costs()), goals_(goals) {
    for (const Ground::Hop& hop : ground.hops()) {
      by_link_ = std::min(by_link_, hop.cost + Walk(hop.to));
    }
  }

  Cost operator()(Cell cell) const { return std::min(Walk(cell), by_link_); }

 private:
  Cost Walk(Cell cell) const {
    return costs_.LeastWalk(cell, {std::clamp(cell.x, goals_.left, goals_.right - 1),
                                   std::clamp(cell.y, goals_.top, goals_.bottom - 1)});
  }

  const StepCosts& costs_;
  const Rect goals_;
  Cost by_link_ = kNoPath;
};

void WriteSteps(const CostFlood& flood, Cell goal, Waypoints& path) {
  std::vector<Cell> cells;
  for (Cell cell = goal; flood.ArrivalAt(cell) != CostFlood::kSource; cell = flood.Before(cell)) {
    cells.push_back(cell);
  }
  std::ranges::reverse(cells);
  for (const Cell cell : cells) {
    flood.ArrivalAt(cell) == CostFlood::kLink ? path.LinkTo(cell) : path.LineTo(cell);
  }
}

template <typename IsGoal, typename Estimate, typename MayGoOn>
Cost RunSteps(const StepSpace& space, Cell start, Waypoints* path, IsGoal is_goal,
              Estimate estimate, MayGoOn may_go_on) {
  const std::optional<Cell> goal =
      space.flood.Seek({space.map, space.ground, space.open, {&start, 1}, Heading::kOutward},
                       is_goal, estimate, may_go_on);
  const Cost cost = goal ? space.flood.At(*goal) : kNoPath;
  if (goal && path != nullptr) WriteSteps(space.flood, *goal, *path);
  space.flood.Trim();
  return cost;
}

}  // namespace

Cost SearchSteps(const StepSpace& space, const Search& search) {
  const Cell goal = search.goal;
  const WalkEstimate walk(space.ground, Rect::At(goal));
  int64_t steps = 0;
  return RunSteps(
      space, search.start, search.path, [&](Cell cell) { return cell == goal; },
      [&](Cell cell) {
        return std::max(walk(cell), space.landmarks ? space.landmarks->LeastCost(cell, goal) : 0);
      },
      [&](int64_t more) { return search.MayGoOn(steps, more); });
}

Cost SearchStepsToAny(const StepSpace& space, Cell start, const GoalSet& goals, Budget& budget,
                      Waypoints& path) {
  return RunSteps(space, start, &path, goals.includes, WalkEstimate(space.ground, goals.bounds),
                  [&](int64_t more) { return budget.Spend(more); });
}

}  // namespace wayfarer
