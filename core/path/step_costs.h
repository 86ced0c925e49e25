#pragma once

#include <array>
#include <vector>

#include "core/grid/map.h"
#include "core/path/cost.h"

namespace wayfarer {

// What each move on one map costs, as integers. Without terrain and links they are those of cost.h;
// with them, a straight step on plain ground is cut into far finer units.
class StepCosts {
 public:
  explicit StepCosts(const Map& map);

  Cost Step(uint8_t entered_kind, Direction direction) const {
    return steps_[entered_kind][direction & 1];
  }
  Cost OfLength(double length) const;
  // The highest cost whose length, but for rounding, is not above `length`.
  Cost AtMost(double length) const { return OfLength(length * (1 + 1e-7)); }
  double ToLength(Cost cost) const { return fine_ ? cost / kFineUnit : LengthOf(cost); }

  Cost cheapest_step(Direction direction = kEast) const { return cheapest_[direction & 1]; }
  Cost dearest_step() const { return dearest_; }

  // No walk from `a` to `b` is cheaper. A path that takes a link may be.
  Cost LeastWalk(Cell a, Cell b) const {
    const Cost dx = std::abs(a.x - b.x);
    const Cost dy = std::abs(a.y - b.y);
    return std::max(dx, dy) * cheapest_[0] + std::min(dx, dy) * (cheapest_[1] - cheapest_[0]);
  }

 private:
  static constexpr double kFineUnit = 1 << 27;

  bool fine_;
  std::vector<std::array<Cost, 2>> steps_;  // By kind of ground: straight, diagonal.
  std::array<Cost, 2> cheapest_ = {kNoPath, kNoPath};
  Cost dearest_ = 0;
};

}  // namespace wayfarer
