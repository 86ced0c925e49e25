#include "core/path/step_search.h"

#include <algorithm>

#include "core/path/box.h"

namespace wayfarer {
namespace {

// A lower bound on the cost to a rectangle that needs no index: walk there, or end by a link.
class WalkEstimate {
 public:
  WalkEstimate(const Ground& ground, const Rect& goals) : costs_(ground.costs()), goals_(goals) {
    for (const Ground::Hop& hop : ground.hops())
      by_link_ = std::min(by_link_, hop.cost + Walk(hop.to));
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

// Where to go on after a step in `direction`, from a cell that allowed the steps `allowed`: not to
// a cell that that one could step to more cheaply itself.
DirectionSet Onward(Direction direction, DirectionSet allowed, bool sides_are_cheaper) {
  DirectionSet skipped =
      Only(Turned(direction, 3)) | Only(Turned(direction, 4)) | Only(Turned(direction, 5));
  if (!IsDiagonal(direction) && sides_are_cheaper) {
    for (const int side : {-1, 1}) {
      skipped |=
          ((allowed & Only(Turned(direction, side))) != 0) * Only(Turned(direction, 2 * side));
    }
  }
  return ~skipped;
}

void WriteSteps(const StepSpace& space, Frontier& frontier, Frontier::Id last, Waypoints& path) {
  for (const Frontier::Id id : frontier.WayTo(last).subspan(1)) {
    const Frontier::Visit& before = frontier[frontier[id].parent];
    const Cell from = Unpacked(before.key);
    const Cell to = Unpacked(frontier[id].key);
    const Direction direction = DirectionOf(to - from);
    const bool walked =
        from + kSteps[direction] == to &&
        (StepsUnder(space.map.diagonal())[space.open.Neighbourhood(from)] & Only(direction)) != 0 &&
        before.cost + space.ground.costs().Step(space.map.terrain().KindAt(to), direction) ==
            frontier[id].cost;
    if (walked) {
      path.LineTo(to);
    } else {
      path.LinkTo(to);
    }
  }
}

template <typename IsGoal, typename Estimate>
Cost RunSteps(const StepSpace& space, const Search& search, IsGoal is_goal, Estimate estimate) {
  const StepTable& steps_from = StepsUnder(space.map.diagonal());
  const StepCosts& costs = space.ground.costs();
  const Terrain& terrain = space.map.terrain();
  Frontier& frontier = search.frontier;
  const auto reach = [&](Cell cell, Cost cost, Frontier::Id parent,
                         DirectionSet onward = kEveryDirection) {
    frontier.Reach(
        Packed(cell), cost, parent, [&] { return estimate(cell); }, onward);
  };
  frontier.Clear();
  reach(search.start, 0, Frontier::kNoParent);
  for (int64_t expansions = 1; const auto node = frontier.Next(); ++expansions) {
    if (!search.MayGoOn(expansions)) break;
    const Cell cell = Unpacked(node->key);
    if (is_goal(cell)) {
      if (search.path != nullptr) WriteSteps(space, frontier, node->id, *search.path);
      return node->cost;
    }
    const DirectionSet allowed = steps_from[space.open.Neighbourhood(cell)];
    for (unsigned steps = allowed & node->directions; steps != 0; steps &= steps - 1) {
      const auto direction = static_cast<Direction>(std::countr_zero(steps));
      const Cell next = cell + kSteps[direction];
      const uint8_t kind = terrain.KindAt(next);
      reach(next, node->cost + costs.Step(kind, direction), node->id,
            Onward(direction, allowed, costs.DiagonalBeatsWayThrough(kind)));
    }
    for (const Ground::Hop& hop : space.ground.HopsFrom(cell, Heading::kOutward)) {
      if (space.open.Get(hop.to)) reach(hop.to, node->cost + hop.cost, node->id);
    }
  }
  return kNoPath;
}

}  // namespace

Cost SearchSteps(const StepSpace& space, const Search& search) {
  const Cell goal = search.goal;
  const WalkEstimate walk(space.ground, Rect::At(goal));
  return RunSteps(
      space, search, [&](Cell cell) { return cell == goal; },
      [&](Cell cell) {
        return std::max(walk(cell), space.landmarks ? space.landmarks->LeastCost(cell, goal) : 0);
      });
}

Cost SearchStepsToAny(const StepSpace& space, const Search& search, const Rect& bounds,
                      absl::FunctionRef<bool(Cell)> is_goal) {
  return RunSteps(space, search, is_goal, WalkEstimate(space.ground, bounds));
}

}  // namespace wayfarer
