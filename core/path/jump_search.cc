#include "core/path/jump_search.h"

#include "core/path/box.h"

namespace wayfarer {
namespace {

// Ends a search at a node from which a free leg leads to the goal: JPS+'s target jump. The node's
// estimate is then exact, and no open node has a lower one.
template <typename CellOfKey>
Cost FinishWithLeg(const Search& search, const Frontier::Expansion& last, CellOfKey cell_of) {
  if (search.path != nullptr) {
    for (const Frontier::Id id : search.frontier.WayTo(last.id)) {
      search.path->LegTo(cell_of(search.frontier[id].key));
    }
    search.path->LegTo(search.goal);
  }
  return last.estimate;
}

}  // namespace

Cost SearchJumps(const JumpTable& table, const Search& search) {
  Frontier& frontier = search.frontier;
  const Cell goal = search.goal;
  frontier.Clear();
  frontier.Reach(Packed(search.start), 0, Frontier::kNoParent,
                 [&] { return Octile(search.start, goal); });
  while (const auto node = frontier.Next()) {
    if (!search.budget.Spend()) break;
    const Cell cell = Unpacked(node->key);
    if (table.LegIsFree(cell, goal)) return FinishWithLeg(search, *node, Unpacked);
    table.ForEachLanding(cell, node->directions, [&](Cell landing, Direction arrival) {
      frontier.Reach(
          Packed(landing), node->cost + Octile(cell, landing), node->id,
          [&] { return Octile(landing, goal); }, table.Successors(landing, arrival));
    });
  }
  return kNoPath;
}

Cost SearchBounds(const JumpTable& table, const GoalBounds& bounds, const Search& search) {
  const Cell start = search.start;
  const Cell goal = search.goal;
  if (table.LegIsFree(start, goal)) {
    if (search.path != nullptr) search.path->LegTo(goal);
    return Octile(start, goal);
  }

  const Box target(goal);
  Frontier& frontier = search.frontier;
  const auto reach = [&](GoalBounds::NodeId id, Cost cost, Frontier::Id parent) {
    const GoalBounds::Node node = bounds.node(id);
    if (!node.all_bounds().Holds(target)) return;
    frontier.Reach(id, cost, parent, [&] { return Octile(node.cell(), goal); });
  };
  frontier.Clear();
  table.ForEachLanding(start, kEveryDirection, [&](Cell landing, Direction arrival) {
    reach(bounds.NodeAt(landing, arrival), Octile(start, landing), Frontier::kNoParent);
  });
  while (const auto next = frontier.Next()) {
    if (!search.budget.Spend()) break;
    const GoalBounds::Node node = bounds.node(next->key);
    if (node.direct_bounds().Holds(target) && table.LegIsFree(node.cell(), goal)) {
      return FinishWithLeg(search, *next, [&](uint32_t id) { return bounds.node(id).cell(); });
    }
    for (const GoalBounds::Leg& leg : node.legs()) {
      if (leg.bounds.Holds(target)) reach(leg.to, next->cost + leg.cost, next->id);
    }
  }
  return kNoPath;
}

}  // namespace wayfarer
