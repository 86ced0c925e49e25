#pragma once

#include <cstdint>
#include <map>
#include <mutex>
#include <optional>
#include <utility>

#include "core/avoid/group.h"
#include "core/avoid/walls.h"
#include "core/path/indexed_map.h"
#include "core/path/path_finder.h"

namespace wayfarer::avoid {

// The side, in cells, of the least square that holds a disc. It may be above Map::kMaxAgentSize.
inline int SizeFor(double radius, const Map& map) {
  constexpr double kGrazing = 1 - 1e-7;
  const double cells = std::min(2 * radius * kGrazing / map.transform().cell_size, 1e6);
  return static_cast<int>(cells) + 1;
}

// Finds routes on the map as one group sees it. Any thread may call it.
class Router {
 public:
  // Obstacles that cover more rectangles of cells than this are left to steering.
  static constexpr size_t kMaxFootprint = 4096;

  // All must outlive the router. `version` tells this map from every other that agents have met.
  Router(const IndexedMap& map, uint64_t version, const Group& group, const Walls& walls);

  const Map& map() const { return map_.map(); }

  // Whether `route` was found for this map, these closed cells, this size and this goal's cell.
  bool Serves(const Route& route, Vec2 goal, int size) const {
    return route.sequel != Route::Sequel::kUnplanned && route.map_version == version_ &&
           route.purpose == Purpose(goal, size);
  }

  // The start of a shortest path. It goes around the group's obstacles too, if a path can.
  Route Plan(Vec2 from, Vec2 goal, int size, PathFinder& finder) const;

 private:
  uint32_t Purpose(Vec2 goal, int size) const;

  // Null if asked for one with obstacles, and they are too many or cover nothing.
  const IndexedView* View(int size, bool with_obstacles) const;

  // The open cell nearest to `point` that is not behind a wall, if one is close.
  std::optional<Cell> CellFor(Vec2 point, const MapView& view) const;

  const IndexedMap& map_;
  const uint64_t version_;
  const Group& group_;
  const Walls& walls_;
  uint64_t closed_hash_ = 0;

  // Most steps plan no route, so views are made on first use.
  mutable std::mutex mutex_;
  mutable std::map<std::pair<int, bool>, std::optional<IndexedView>> views_;
};

}  // namespace wayfarer::avoid
