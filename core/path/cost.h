// Path costs as integers, so that every index agrees on which paths tie.
#pragma once

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <numbers>

#include "core/grid/geometry.h"

namespace wayfarer {

using Cost = uint64_t;

// Above every real cost, and small enough to be added to itself.
inline constexpr Cost kNoPath = Cost{1} << 62;

// 1393 / 985 is within 3e-7 of the square root of 2.
inline constexpr uint32_t kStraightCost = 985;
inline constexpr uint32_t kDiagonalCost = 1393;

// The cost from one cell of a map to another if nothing is in the way.
inline uint32_t Octile(Cell a, Cell b) {
  const uint32_t dx = std::abs(a.x - b.x);
  const uint32_t dy = std::abs(a.y - b.y);
  return std::max(dx, dy) * kStraightCost + std::min(dx, dy) * (kDiagonalCost - kStraightCost);
}

// The length in cells of a path of that cost. The cost tells the number of diagonal steps modulo
// kStraightCost, so the length is exact for paths with fewer, and within 3e-7 for the others.
inline double LengthOf(Cost cost) {
  constexpr uint32_t kInverse = 408;
  static_assert((kDiagonalCost * kInverse + 1) % kStraightCost == 0);
  const auto diagonals =
      static_cast<int64_t>(cost % kStraightCost * (kStraightCost - kInverse) % kStraightCost);
  const int64_t straights =
      (static_cast<int64_t>(cost) - diagonals * kDiagonalCost) / kStraightCost;
  return static_cast<double>(straights) + static_cast<double>(diagonals) * std::numbers::sqrt2;
}

}  // namespace wayfarer
