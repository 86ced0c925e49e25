#include "clients/picture/map_scene.h"

#include <map>

#include "core/path/goal_bounds.h"
#include "core/status.h"

namespace wayfarer::picture {
namespace {

// The straight moves that stop at `cell` as a jump point.
std::vector<Direction> ArrivalsAt(const BitGrid& open, const JumpTable& table, Cell cell) {
  std::vector<Direction> arrivals;
  for (const Direction direction : kStraights) {
    const Cell before = cell - kSteps[direction];
    if (open.Get(before) && table.At(before)[direction] == 1) arrivals.push_back(direction);
  }
  return arrivals;
}

}  // namespace

char MapScene::FlowAt(Cell cell) const {
  return flow_window.Contains(cell) ? flow[cell.y - flow_window.top][cell.x - flow_window.left]
                                    : '-';
}

std::vector<Cell> JumpPointsOf(const BitGrid& open) {
  const JumpTable table(open);
  std::vector<Cell> points;
  open.ForEachSet([&](Cell cell) {
    if (!ArrivalsAt(open, table, cell).empty()) points.push_back(cell);
  });
  return points;
}

absl::StatusOr<std::vector<BoundedJump>> GoalBoundsAt(const BitGrid& open, Cell corner) {
  const std::vector<Cell> points = JumpPointsOf(open);
  if (points.empty()) return Invalid("the map has no jump points");
  if (std::ranges::count(points, corner) == 0) {
    const Cell nearest =
        std::ranges::min(points, {}, [&](Cell p) { return SquaredDistance(p, corner); });
    return Invalid("%d,%d is no jump point; the nearest is %d,%d", corner.x, corner.y, nearest.x,
                   nearest.y);
  }
  Workers this_thread;
  BuildContext context{this_thread};
  const JumpTable table(open);
  WAYFARER_ASSIGN(CornerGraph graph, CornerGraph::Build(open, context));
  WAYFARER_ASSIGN(
      const GoalBounds bounds,
      GoalBounds::Build(open, table, std::make_shared<CornerGraph>(std::move(graph)), context));
  std::map<uint32_t, wayfarer::Box> by_landing;
  for (const Direction arrival : ArrivalsAt(open, table, corner)) {
    for (const GoalBounds::Leg& leg : bounds.node(bounds.NodeAt(corner, arrival)).legs()) {
      if (!leg.bounds.empty()) by_landing[Packed(bounds.node(leg.to).cell())].Add(leg.bounds);
    }
  }
  std::vector<BoundedJump> jumps;
  jumps.reserve(by_landing.size());
  for (const auto& [landing, box] : by_landing) {
    jumps.push_back({corner, Unpacked(landing), box.rect()});
  }
  return jumps;
}

}  // namespace wayfarer::picture
