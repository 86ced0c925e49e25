#pragma once

#include <array>
#include <cstdint>
#include <cstdlib>

#include "core/grid/bit_grid.h"
#include "core/path/box.h"
#include "core/path/large_array.h"
#include "core/path/waypoints.h"

namespace wayfarer {

// The JPS+ table of a grid on which no corner may be cut.
//
// A straight move that has just passed the end of a wall is at a primary jump point: the only kind
// of cell where a shortest path that takes its diagonal steps first can leave a straight line.
// For each cell and direction the table has a signed number of steps. If positive, it leads to the
// next primary jump point or, along a diagonal, to the next cell from which a straight jump finds
// one. Otherwise its magnitude leads to the last cell before a wall.
class JumpTable {
 public:
  using Jumps = std::array<int16_t, 8>;

  explicit JumpTable(const BitGrid& open);

  static size_t BytesFor(const BitGrid& open) { return open.area() * sizeof(Jumps); }
  size_t bytes() const { return jumps_.bytes(); }

  const Jumps& At(Cell cell) const { return jumps_[static_cast<size_t>(cell.y) * width_ + cell.x]; }

  // How many steps can be taken from an open cell, past any jump points, up to `most`.
  int FreeSteps(Cell from, Direction direction, int most) const {
    for (int taken = 0;;) {
      const int jump = At(from + kSteps[direction] * taken)[direction];
      taken += std::abs(jump);
      if (jump <= 0 || taken >= most) return std::min(taken, most);
    }
  }

  // Whether the leg from one open cell to another is free.
  bool LegIsFree(Cell from, Cell to) const {
    const Cell turn = TurnOfLeg(from, to);
    return LineIsFree(from, turn) && LineIsFree(turn, to);
  }

  // Where a path may go on from a jump point that it reached by moving in `arrival`.
  DirectionSet Successors(Cell jump_point, Direction arrival) const {
    const Jumps& jumps = At(jump_point);
    DirectionSet successors = Only(arrival);
    for (const int side : {-1, 1}) {
      const bool wall_ended =
          (jumps[Turned(arrival, 2 * side)] != 0) & (jumps[Turned(arrival, 3 * side)] == 0);
      successors |= wall_ended * (Only(Turned(arrival, side)) | Only(Turned(arrival, 2 * side)));
    }
    return successors;
  }

  // A box around the cells that legs in `directions` reach, up to the first jump point on their
  // way.
  Box ReachOfLegs(Cell from, DirectionSet directions) const;

  // Calls land(jump_point, arrival) for each leg that leaves `from` in one of `directions` and ends
  // at the first primary jump point on its way.
  template <typename Land>
  void ForEachLanding(Cell from, DirectionSet directions, Land land) const {
    const auto jump_straight = [&](Cell cell, Direction straight) {
      const int steps = At(cell)[straight];
      if (steps > 0) land(cell + kSteps[straight] * steps, straight);
    };
    const Jumps& jumps = At(from);
    unsigned promising = 0;
    for (const Direction direction : kDirections) promising |= (jumps[direction] > 0) << direction;
    for (promising &= directions; promising != 0; promising &= promising - 1) {
      const auto direction = static_cast<Direction>(std::countr_zero(promising));
      if (!IsDiagonal(direction)) {
        land(from + kSteps[direction] * jumps[direction], direction);
        continue;
      }
      Cell cell = from;
      for (int steps = jumps[direction]; steps > 0; steps = At(cell)[direction]) {
        cell = cell + kSteps[direction] * steps;
        jump_straight(cell, Turned(direction, -1));
        jump_straight(cell, Turned(direction, 1));
      }
    }
  }

 private:
  bool LineIsFree(Cell from, Cell to) const {
    const int steps = std::max(std::abs(to.x - from.x), std::abs(to.y - from.y));
    return FreeSteps(from, DirectionOf(to - from), steps) == steps;
  }

  int width_;
  LargeArray<Jumps> jumps_;
};

}  // namespace wayfarer
