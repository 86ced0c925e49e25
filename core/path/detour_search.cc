#include "core/path/detour_search.h"

#include <algorithm>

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

bool DetourSearch::StoredWayIsClear(const Space& space, const Search& search, Cell from) {
  stored_way_.Start(search.goal);
  if (from == search.goal) return true;
  if (space.to_goal == nullptr) return false;
  space.to_goal->To(from, &stored_way_);
  return !Touches(stored_way_.points(), space.view.closed());
}

void DetourSearch::Expand(const Space& space, const Search& search,
                          const Frontier::Expansion& node) {
  const CornerGraph& graph = space.graph;
  const Cell cell = Unpacked(node.key);
  Box box;
  successors_.clear();
  if (graph.IsCorner(cell)) {
    const CornerGraph::Id corner = graph.IdOf(cell);
    box = graph.reach(corner);
    for (const CornerGraph::Edge& edge : graph.edges(corner))
      successors_.push_back(graph.cell(edge.to));
  } else {
    box = graph.FindDirect(cell, joined_);
    for (const CornerGraph::Id corner : joined_) {
      successors_.push_back(graph.cell(corner));
      box.Add(Box(graph.cell(corner)));
    }
  }

  const Rect reach = box.rect();
  const auto add_if_joined = [&](Cell other) {
    if (reach.Contains(other) && space.view.stored().Get(other) &&
        space.table.LegIsFree(cell, other)) {
      successors_.push_back(other);
    }
  };
  add_if_joined(search.goal);
  near_.clear();
  for (const Rect& rect : space.view.closed()) {
    if (!rect.Overlaps(reach.Grown(1))) continue;
    near_.push_back(rect);
    for (const int x : {rect.left - 1, rect.right}) {
      for (const int y : {rect.top - 1, rect.bottom}) add_if_joined({x, y});
    }
  }

  for (const Cell next : successors_) {
    if (!near_.empty() && Touches({cell, TurnOfLeg(cell, next), next}, near_)) continue;
    search.frontier.Reach(Packed(next), node.cost + Octile(cell, next), node.id, [&]() -> Cost {
      return space.to_goal != nullptr ? space.to_goal->To(next) : Octile(next, search.goal);
    });
  }
}

Cost DetourSearch::Run(const Space& space, const Search& search) {
  Frontier& frontier = search.frontier;
  frontier.Clear();
  frontier.Reach(Packed(search.start), 0, Frontier::kNoParent, [&]() -> Cost {
    return space.to_goal != nullptr ? space.to_goal->To(search.start) : 0;
  });
  while (const auto node = frontier.Next()) {
    if (!search.budget.Spend(2 + space.view.closed().size() / 32)) break;
    if (!StoredWayIsClear(space, search, Unpacked(node->key))) {
      Expand(space, search, *node);
      continue;
    }
    // The estimate of this node is exact, and no open node has a lower one.
    if (search.path != nullptr) {
      for (const Frontier::Id id : frontier.WayTo(node->id))
        search.path->LegTo(Unpacked(frontier[id].key));
      search.path->Retrace(stored_way_);
    }
    return node->estimate;
  }
  return kNoPath;
}

}  // namespace wayfarer
