#pragma once

#include <optional>
#include <vector>

#include "core/avoid/box_tree.h"
#include "core/avoid/obstacles.h"
#include "core/avoid/vec2.h"
#include "core/grid/map_view.h"

namespace wayfarer::avoid {

// The cells that are not open in a view, and all that lies outside the map, as solid squares in
// the world. Immutable, so any thread may read it.
class MapWalls {
 public:
  // `view` is for agents of size 1, and must outlive this.
  explicit MapWalls(const MapView& view);

  double cell_size() const { return cell_size_; }

  bool Contain(Vec2 point) const;

  // Whether a disc that moves along `path` meets a wall.
  bool Block(const Segment& path, double radius) const;

  // Appends the sides of walls that face `point`, at least those within `reach` of it.
  void AddEdgesNear(Vec2 point, double reach, std::vector<Edge>& edges) const;

  // The centre of the open cell nearest to `point`, if one is within a few hundred cells of it or
  // of the map's edge.
  std::optional<Vec2> NearestOpen(Vec2 point) const;

 private:
  Vec2 ToGrid(Vec2 world) const { return (world - origin_) * cells_per_unit_; }
  Vec2 ToWorld(Vec2 grid) const { return origin_ + grid * cell_size_; }

  // The first open cell of row y, going from x in direction `dx`, within `limit` cells.
  std::optional<int> OpenInRow(int x, int y, int dx, int limit) const;

  const BitGrid* open_;
  Vec2 origin_;
  double cell_size_;
  double cells_per_unit_;
  BoxTree<Box> closed_;  // In grid units.
};

}  // namespace wayfarer::avoid
