#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "core/avoid/group.h"
#include "core/avoid/limits.h"
#include "core/avoid/route_views.h"
#include "core/avoid/walls.h"
#include "core/path/indexed_map.h"
#include "core/path/path_finder.h"

namespace wayfarer::avoid {

// The side, in cells, of the least square that holds a disc whose radius CheckGroup has passed.
inline int SizeFor(double radius, const Map& map) {
  constexpr double kGrazing = 1 - 1e-7;
  return static_cast<int>(2 * radius * kGrazing / map.transform().cell_size) + 1;
}

// Finds routes on the map as one group sees it. Any thread may call it.
class Router {
 public:
  // All must outlive the router. `version` tells this map from every other that agents have met.
  Router(const IndexedMap& map, uint64_t version, const Group& group, const Walls& walls,
         Meter& meter);

  const Map& map() const { return map_.map(); }

  // Whether `route` was found for this map, these closed cells, this size and this goal's cell.
  bool Serves(const Route& route, Vec2 goal, int size) const {
    return route.sequel != Route::Sequel::kUnplanned && route.map_version == version_ &&
           route.purpose == Purpose(goal, size);
  }

  // The start of a shortest path. It goes around the group's obstacles too, if a path can.
  Route Plan(Vec2 from, Vec2 goal, int size, PathFinder& finder);

  // Fetches what Plan will read for the first two of `next`, if they are new.
  void Prefetch(absl::Span<const Agent> next) const {
    if (next.size() >= 2 && next[1].state.route.sequel == Route::Sequel::kUnplanned) {
      PrefetchLabels(next[0], next[1]);
    }
  }

 private:
  uint32_t Purpose(Vec2 goal, int size) const;
  void PrefetchLabels(const Agent& first, const Agent& second) const;

  // The open cell nearest to `point` that is not behind a wall, if one is close.
  std::optional<Cell> CellFor(Vec2 point, const MapView& view) const;
  // The open cells that are nearest to a point in a wall.
  std::vector<Cell> CellsBeside(Vec2 point, const IndexedView& view, PathFinder& finder) const;
  PathResult Search(Vec2 from, Vec2 goal, bool goal_in_wall, const IndexedView& view,
                    PathFinder& finder) const;

  const IndexedMap& map_;
  const uint64_t version_;
  const Walls& walls_;
  Meter& meter_;
  RouteViews views_;
  uint64_t closed_hash_ = 0;
};

}  // namespace wayfarer::avoid
