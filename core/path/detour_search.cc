#include "core/path/detour_search.h"

#include <algorithm>
#include <optional>

namespace wayfarer {
namespace {

bool LineTouches(Cell from, Cell to, const Rect& closed) {
  const Rect span = Rect::Spanning(from, to);
  if (!span.Overlaps(closed)) return false;
  const Cell step = Sign(to - from);
  if (step.x == 0 || step.y == 0) return true;
  // A diagonal needs its own cells and those on both sides: all within 1 of it by this measure.
  const Rect part = closed.ClippedTo(span);
  const auto off_line = [&](int x, int y) { return (x - from.x) - (y - from.y) * step.x * step.y; };
  const auto [least, most] =
      std::minmax({off_line(part.left, part.top), off_line(part.left, part.bottom - 1),
                   off_line(part.right - 1, part.top), off_line(part.right - 1, part.bottom - 1)});
  return least <= 1 && most >= -1;
}

bool LegTouches(Cell from, Cell to, absl::Span<const Rect> closed) {
  const Rect span = Rect::Spanning(from, to);
  const Cell turn = TurnOfLeg(from, to);
  return std::ranges::any_of(closed, [&](const Rect& rect) {
    return span.Overlaps(rect) && (LineTouches(from, turn, rect) || LineTouches(turn, to, rect));
  });
}

// Calls visit(jump_point, successors) for each corner of `rect` where the leg from `from` ends by
// running along a side and past its end.
template <typename Visit>
void ForEachJumpPoint(const Rect& rect, Cell from, Visit visit) {
  for (const Direction outward : kDiagonals) {
    const Cell away = kSteps[outward];
    const Cell corner = {away.x < 0 ? rect.left - 1 : rect.right,
                         away.y < 0 ? rect.top - 1 : rect.bottom};
    const Cell offset = corner - from;
    const bool along_row = offset.x * away.x > std::abs(offset.y);
    if (!along_row && offset.y * away.y <= std::abs(offset.x)) continue;
    const Direction arrival = DirectionOf(along_row ? Cell{away.x, 0} : Cell{0, away.y});
    const int inward = Turned(arrival, 1) == outward ? -1 : 1;
    visit(corner,
          Only(arrival) | Only(Turned(arrival, inward)) | Only(Turned(arrival, 2 * inward)));
  }
}

// The search spreads out until it has passed the last obstacle on its way, and is then soon done.
// Returns whether that is sooner from the goal's end.
bool SoonerFromGoal(absl::Span<const Cell> stored, absl::Span<const Rect> closed) {
  Cost length = 0;
  Cost first = kNoPath;
  Cost last = 0;
  for (size_t i = 1; i < stored.size(); length += Octile(stored[i - 1], stored[i]), ++i) {
    for (const Rect& rect : closed) {
      if (!LineTouches(stored[i - 1], stored[i], rect)) continue;
      const Cell near = {std::clamp(stored[i - 1].x, rect.left, rect.right),
                         std::clamp(stored[i - 1].y, rect.top, rect.bottom)};
      first = std::min(first, length + Octile(stored[i - 1], near));
      last = std::max(last, length + Octile(stored[i - 1], near));
    }
  }
  return length < first + last;
}

}  // namespace

bool Touches(absl::Span<const Cell> points, absl::Span<const Rect> closed) {
  Box box;
  for (const Cell point : points) box.Add(Box(point));
  const Rect bounds = box.rect();
  for (const Rect& rect : closed) {
    if (!rect.Overlaps(bounds)) continue;
    for (size_t i = 1; i < points.size(); ++i) {
      if (LineTouches(points[i - 1], points[i], rect)) return true;
    }
  }
  return false;
}

template <typename Estimate>
void DetourSearch::Expand(const Space& space, const Frontier::Expansion& node, Frontier& frontier,
                          Estimate estimate) {
  const Cell cell = Unpacked(node.key);
  const Rect reach = space.table.ReachOfLegs(cell, node.directions).rect();
  const absl::Span<const Rect> closed = space.view.closed();
  ahead_.resize(closed.size());
  size_t count = 0;
  for (const Rect& rect : closed) {
    ahead_[count] = rect;
    count += rect.Overlaps(reach.Grown(1));
  }
  const absl::Span<const Rect> ahead(ahead_.data(), count);

  landings_.clear();
  const auto land = [&](Cell next, DirectionSet onward) {
    if (LegTouches(cell, next, ahead)) return;
    landings_.push_back({next, onward});
    if (space.labels != nullptr) space.labels->PrefetchAddress(next);
  };
  space.table.ForEachLanding(cell, node.directions, [&](Cell landing, Direction arrival) {
    land(landing, space.table.Successors(landing, arrival));
  });
  for (const Rect& rect : ahead) {
    ForEachJumpPoint(rect, cell, [&](Cell jump_point, DirectionSet onward) {
      if (reach.Contains(jump_point) && space.table.LegIsFree(cell, jump_point)) {
        land(jump_point, onward);
      }
    });
  }

  if (space.labels != nullptr) {
    for (const Landing& landing : landings_) space.labels->PrefetchLabel(landing.cell);
  }
  for (const Landing& next : landings_) {
    frontier.Reach(
        Packed(next.cell), node.cost + Octile(cell, next.cell), node.id,
        [&] { return estimate(next.cell); }, next.onward);
  }
}

Cost DetourSearch::RunForward(const Space& space, const Search& search) {
  // Looking at the stored path costs as much as an expansion, and finding it clear a little late
  // costs next to nothing.
  constexpr int kExpansionsPerLook = 4;
  const Cell goal = search.goal;
  std::optional<LabelOrigin> to_goal;
  if (space.labels != nullptr) to_goal.emplace(*space.labels, goal, space.label_scratch);
  const auto estimate = [&](Cell cell) -> Cost {
    return to_goal ? to_goal->To(cell) : Octile(cell, goal);
  };

  Frontier& frontier = search.frontier;
  frontier.Clear();
  frontier.Reach(Packed(search.start), 0, Frontier::kNoParent,
                 [&] { return estimate(search.start); });
  int64_t steps = 0;
  for (int64_t expansions = 1; const auto node = frontier.Next(); ++expansions) {
    if (!search.MayGoOn(steps, 4 + space.view.closed().size() / 16)) break;
    const Cell cell = Unpacked(node->key);
    const bool by_leg = node->estimate == node->cost + Octile(cell, goal) &&
                        space.table.LegIsFree(cell, goal) &&
                        !LegTouches(cell, goal, space.view.closed());
    const auto by_stored_path = [&] {
      return to_goal && expansions % kExpansionsPerLook == 0 &&
             to_goal->To(cell, &from_goal_) != kNoPath &&
             !Touches(from_goal_.points(), space.view.closed());
    };
    if (!by_leg && !by_stored_path()) {
      Expand(space, *node, frontier, estimate);
      continue;
    }
    // The estimate of this node is exact, and no open node has a lower one.
    if (Waypoints* path = search.path) {
      path->Start(search.start);
      for (const Frontier::Id id : frontier.WayTo(node->id)) {
        path->LegTo(Unpacked(frontier[id].key));
      }
      by_leg ? path->LegTo(goal) : path->Retrace(from_goal_);
    }
    return node->estimate;
  }
  return kNoPath;
}

Cost DetourSearch::Run(const Space& space, const Search& search, absl::Span<const Cell> stored) {
  if (!SoonerFromGoal(stored, space.view.closed())) return RunForward(space, search);
  Search backward = search;
  std::swap(backward.start, backward.goal);
  if (search.path != nullptr) backward.path = &backward_;
  const Cost cost = RunForward(space, backward);
  if (cost != kNoPath && search.path != nullptr) {
    search.path->Start(search.start);
    search.path->Retrace(backward_);
  }
  return cost;
}

}  // namespace wayfarer
