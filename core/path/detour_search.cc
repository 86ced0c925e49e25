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

// Holds every cell that a leg from `cell` in one of `directions` can reach or pass.
Rect SectorOf(Cell cell, DirectionSet directions) {
  const auto reach = [&](Direction straight) {
    const DirectionSet that_way =
        Only(Turned(straight, -1)) | Only(straight) | Only(Turned(straight, 1));
    return (directions & that_way) != 0 ? Map::kMaxSide : 0;
  };
  return {cell.x - reach(kWest), cell.y - reach(kNorth), cell.x + 1 + reach(kEast),
          cell.y + 1 + reach(kSouth)};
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
  const Rect sector = SectorOf(cell, node.directions).Grown(1);
  const absl::Span<const Rect> closed = space.view.closed();
  ahead_.resize(closed.size());
  size_t count = 0;
  for (const Rect& rect : closed) {
    ahead_[count] = rect;
    count += rect.Overlaps(sector);
  }
  const absl::Span<const Rect> ahead(ahead_.data(), count);

  const auto reach = [&](Cell next, DirectionSet onward) {
    if (LegTouches(cell, next, ahead)) return;
    frontier.Reach(
        Packed(next), node.cost + Octile(cell, next), node.id, [&] { return estimate(next); },
        onward);
  };
  space.table.ForEachLanding(cell, node.directions, [&](Cell landing, Direction arrival) {
    reach(landing, space.table.Successors(landing, arrival));
  });
  std::array<int, 8> free_diagonals{};
  for (const Direction diagonal : kDiagonals) {
    if ((node.directions & Only(diagonal)) != 0)
      free_diagonals[diagonal] = space.table.FreeSteps(cell, diagonal, Map::kMaxSide);
  }
  for (const Rect& rect : ahead) {
    for (const int x : {rect.left - 1, rect.right}) {
      for (const int y : {rect.top - 1, rect.bottom}) {
        const Cell offset = Cell{x, y} - cell;
        if (std::min(std::abs(offset.x), std::abs(offset.y)) <=
                free_diagonals[DirectionOf(offset)] &&
            space.table.LegIsFree(cell, {x, y})) {
          reach({x, y}, kEveryDirection);
        }
      }
    }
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
  for (int64_t expansions = 1; const auto node = frontier.Next(); ++expansions) {
    if (!search.MayGoOn(expansions, 2 + space.view.closed().size() / 16)) break;
    const Cell cell = Unpacked(node->key);
    const bool by_leg =
        space.table.LegIsFree(cell, goal) && !LegTouches(cell, goal, space.view.closed());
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
      for (const Frontier::Id id : frontier.WayTo(node->id))
        path->LegTo(Unpacked(frontier[id].key));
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
