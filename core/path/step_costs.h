#pragma once

#include <array>
#include <vector>

#include "core/grid/map.h"
#include "core/path/cost.h"

namespace wayfarer {

// What each move on one map costs, as integers: those of cost.h, times the least whole number that
// makes every terrain and link cost whole. So paths that tie, tie exactly, and A* follows just one.
// Costs count to six decimals.
class StepCosts {
 public:
  explicit StepCosts(const Map& map);

  // By the kind of ground that is entered: a straight step, and a diagonal one.
  absl::Span<const std::array<Cost, 2>> steps() const { return steps_; }
  Cost OfLink(const Link& link) const;

  // The highest cost whose length, but for rounding, is not above `length`.
  Cost AtMost(double length) const;
  double ToLength(Cost cost) const {
    return scale_ == 1 ? LengthOf(cost) : LengthOf(cost) / scale_;
  }

  Cost cheapest_step() const { return cheapest_[0]; }

  // No walk from `a` to `b` is cheaper. A path that takes a link may be.
  Cost LeastWalk(Cell a, Cell b) const {
    const Cost dx = std::abs(a.x - b.x);
    const Cost dy = std::abs(a.y - b.y);
    return std::max(dx, dy) * cheapest_[0] + std::min(dx, dy) * (cheapest_[1] - cheapest_[0]);
  }

 private:
  Cost Weight(double cost) const;

  uint64_t scale_ = 1;
  std::vector<std::array<Cost, 2>> steps_;
  std::array<Cost, 2> cheapest_;
};

}  // namespace wayfarer
