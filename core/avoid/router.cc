#include "core/avoid/router.h"

#include "core/grid/nearby.h"

namespace wayfarer::avoid {
namespace {

// The same in every process, since a route may come back to another replica.
uint64_t Mixed(uint64_t hash, int32_t a, int32_t b) {
  hash = (hash ^ (uint64_t{static_cast<uint32_t>(a)} << 32 | static_cast<uint32_t>(b))) *
         0x9E3779B97F4A7C15;
  return (hash ^ hash >> 29) * 0xBF58476D1CE4E5B9 + 1;
}

// Writes the start of a path into `route`. `at_end` is its sequel if the whole path fits.
void KeepStartOf(const PathResult& path, const MapView& view, Route::Sequel at_end, Route& route) {
  route.sequel = Route::Sequel::kMore;
  // The last place is kept for the exit of a link.
  const auto add = [&](Cell cell) {
    const Route::Waypoint waypoint = {static_cast<uint16_t>(cell.x), static_cast<uint16_t>(cell.y)};
    if (route.count > 0 && route.waypoints[route.count - 1] == waypoint) return true;
    if (route.count == Route::kCapacity - 1) return false;
    route.waypoints[route.count++] = waypoint;
    return true;
  };
  // A disc cannot cut a corner, even where a path may, so it goes through the open cell beside.
  const auto add_ways_round = [&](Cell from, Cell to) {
    const Cell step = Sign(to - from);
    if (view.map().diagonal() != DiagonalRule::kOne || step.x == 0 || step.y == 0) return true;
    for (Cell cell = from; cell != to; cell = cell + step) {
      const Cell across = {cell.x + step.x, cell.y};
      const Cell down = {cell.x, cell.y + step.y};
      if (view.Open(across) && view.Open(down)) continue;
      if (!add(cell) || !add(view.Open(across) ? across : down) || !add(cell + step)) return false;
    }
    return true;
  };

  const size_t last = path.links.empty() ? path.points.size() - 1 : path.links.front();
  for (size_t i = 0; i <= last; ++i) {
    if (i > 0 && !add_ways_round(path.points[i - 1], path.points[i])) return;
    if (!add(path.points[i])) return;
  }
  route.sequel = path.links.empty() ? at_end : Route::Sequel::kLink;
  if (path.links.empty()) return;
  const Cell exit = path.points[last + 1];
  route.waypoints[route.count] = {static_cast<uint16_t>(exit.x), static_cast<uint16_t>(exit.y)};
}

}  // namespace

Router::Router(const IndexedMap& map, uint64_t version, const Group& group, const Walls& walls,
               Meter& meter)
    : map_(map),
      version_(version),
      walls_(walls),
      meter_(meter),
      views_(map, group, walls.obstacles(), meter) {
  // A sum, so that the order in which they are listed does not matter.
  for (const uint32_t door : group.closed_doors) {
    closed_hash_ += Mixed(1, static_cast<int>(door), 0);
  }
  for (const Rect& rect : group.blocked) {
    closed_hash_ += Mixed(Mixed(2, rect.left, rect.top), rect.right, rect.bottom);
  }
}

uint32_t Router::Purpose(Vec2 goal, int size) const {
  const Cell cell = map().transform().CellAt({goal.x, goal.y}, size);
  return Mixed(closed_hash_ + size, cell.x, cell.y) >> 32;
}

std::optional<Cell> Router::CellFor(Vec2 point, const MapView& view) const {
  const WorldTransform& transform = map().transform();
  const int size = view.agent_size();
  const Cell own = transform.CellAt({point.x, point.y}, size);
  if (view.Open(own)) return own;
  if (walls_.Contain(point)) return std::nullopt;

  const int range = size / 2 + 1;
  std::optional<Cell> nearest;
  double least = 0;
  for (int dy = -range; dy <= range; ++dy) {
    for (int dx = -range; dx <= range; ++dx) {
      const Cell cell = own + Cell{dx, dy};
      const Position centre = transform.CentreOf(cell, size);
      const Segment way = {point, {centre.x, centre.y}};
      const double squared = SquaredLength(way.to - way.from);
      if ((nearest && squared >= least) || !view.Open(cell)) continue;
      if (walls_.Block(way, 1e-6 * transform.cell_size)) continue;
      nearest = cell;
      least = squared;
    }
  }
  return nearest;
}

std::vector<Cell> Router::CellsBeside(Vec2 point, const IndexedView& view,
                                      PathFinder& finder) const {
  const WorldTransform& transform = map().transform();
  const Cell own = transform.CellAt({point.x, point.y}, view.agent_size());
  // Only a polygon's outline is closed in a view, and not its inside.
  return NearestCells(finder.cells().Open(view), own, [&](Cell cell) {
    finder.budget().Spend();
    const Position centre = transform.CentreOf(cell, view.agent_size());
    return !finder.budget().spent() && !walls_.obstacles().Contain({centre.x, centre.y});
  });
}

PathResult Router::Search(Vec2 from, Vec2 goal, bool goal_in_wall, const IndexedView& view,
                          PathFinder& finder) const {
  const std::optional<Cell> start = CellFor(from, view);
  if (!start) return {PathOutcome::kStartBlocked};
  if (goal_in_wall) return finder.FindNearest(view, *start, CellsBeside(goal, view, finder));
  const std::optional<Cell> end = CellFor(goal, view);
  return end ? finder.Find(view, *start, *end) : PathResult{PathOutcome::kGoalBlocked};
}

Route Router::Plan(Vec2 from, Vec2 goal, int size, PathFinder& finder) {
  using Sequel = Route::Sequel;
  Route route = {
      .map_version = version_, .purpose = Purpose(goal, size), .sequel = Sequel::kOverBudget};
  const int64_t steps = meter_.steps_left();
  if (steps <= 0 || meter_.Cancelled()) return route;

  finder.SetLimits(steps, meter_.search_bytes(), [this] { return meter_.Cancelled(); });
  const bool goal_in_wall = walls_.Contain(goal);
  route.sequel = Sequel::kNoRoute;
  for (const bool with_obstacles : {true, false}) {
    const std::shared_ptr<const IndexedView> view = views_.For(size, with_obstacles);
    if (view == nullptr) continue;
    const PathResult path = Search(from, goal, goal_in_wall, *view, finder);
    if (finder.budget().spent()) {
      route.sequel = Sequel::kOverBudget;
    } else if (path.outcome == PathOutcome::kFound) {
      KeepStartOf(path, *view, goal_in_wall ? Sequel::kNothing : Sequel::kGoal, route);
    }
    if (route.sequel != Sequel::kNoRoute) break;
  }
  meter_.Spend(steps - finder.budget().left());
  finder.budget() = {};
  return route;
}

// A label is found through its address, so that is fetched one agent sooner.
void Router::PrefetchLabels(const Agent& first, const Agent& second) const {
  const HubLabels* labels = map_.indexes()[0]->labels.get();
  if (labels == nullptr || SizeFor(first.radius, map()) != 1) return;
  const auto for_both_ends = [&](const Agent& agent, const auto& fetch) {
    for (const Vec2 end : {agent.position, agent.goal}) {
      const Cell cell = map().transform().CellAt({end.x, end.y});
      if (map().open().Contains(cell)) fetch(cell);
    }
  };
  for_both_ends(first, [&](Cell cell) { labels->PrefetchLabel(cell); });
  for_both_ends(second, [&](Cell cell) { labels->PrefetchAddress(cell); });
}

}  // namespace wayfarer::avoid
