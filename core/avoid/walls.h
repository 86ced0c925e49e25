#pragma once

#include <optional>
#include <vector>

#include "core/avoid/half_planes.h"
#include "core/avoid/map_walls.h"
#include "core/avoid/obstacles.h"

namespace wayfarer::avoid {

// All that stands still in one group's world. Immutable, so any thread may read it.
class Walls {
 public:
  // `view` is null where there is no map. Else it is for agents of size 1, and must outlive this.
  Walls(const MapView* view, absl::Span<const Circle> circles, absl::Span<const Polygon> polygons);

  bool empty() const { return !map_ && obstacles_.empty(); }
  const Obstacles& obstacles() const { return obstacles_; }

  bool Contain(Vec2 point) const {
    return (map_ && map_->Contain(point)) || obstacles_.Contain(point);
  }

  // Whether a disc that moves along `path`, from outside the walls, meets one. A disc that only
  // grazes a wall, as in a gap of exactly its width, does not.
  bool Block(const Segment& path, double radius) const {
    radius *= kGrazing;
    return (map_ && map_->Block(path, radius)) || obstacles_.Block(path, radius);
  }

  // The largest radius, up to `radius`, that fits at `point`, which is outside the walls.
  double Clearance(Vec2 point, double radius) const;

  // The step nearest to `wanted` that keeps to `limits` and takes a disc no deeper into any wall.
  // Adds the walls' limits to `limits`.
  Vec2 Slide(const Circle& disc, Vec2 wanted, HalfPlanes& limits) const;

  // A place close by where a disc fits whose centre is outside the walls but whose rim is not.
  // The centre can go there in a straight line.
  std::optional<Vec2> RoomFor(const Circle& disc) const;

  // A point outside the walls that is close to `point`, which is in one.
  std::optional<Vec2> WayOut(Vec2 point, double radius) const;

 private:
  static constexpr double kGrazing = 1 - 1e-6;

  // An edge as seen from a point.
  struct Face {
    Edge edge;
    Vec2 toward;  // Of length 1.
    double distance;
  };

  // The edges within `reach`, nearest first. Valid until the thread's next call.
  const std::vector<Face>& FacesNear(Vec2 point, double reach) const;

  std::optional<MapWalls> map_;
  Obstacles obstacles_;
};

}  // namespace wayfarer::avoid
