// Seeded maps for tests and benchmarks, as rows of `.` and `#`.
#pragma once

#include <random>
#include <string>
#include <vector>

#include "core/grid/map.h"

namespace wayfarer::test {

using Rows = std::vector<std::string>;

class Dice {
 public:
  explicit Dice(uint32_t seed) : engine_(seed) {}

  int Below(int count) { return static_cast<int>(engine_() % count); }
  int Between(int least, int most) { return least + Below(most - least + 1); }
  bool Chance(double share) { return engine_() < share * std::mt19937::max(); }
  Cell CellIn(int width, int height) { return {Below(width), Below(height)}; }
  Rect RectIn(int width, int height, int longest_side);
  Cell SetCellOf(const BitGrid& cells);  // There must be one.

 private:
  std::mt19937 engine_;
};

// Each cell is blocked by chance.
Rows NoiseRows(int width, int height, double blocked, Dice& dice);

// Noise, boxes or slanting walls, thin or dense: the shapes on which searches go wrong.
Rows SmallRows(int width, int height, Dice& dice);

// Lakes, ridges and buildings with doorways, on open land.
Rows GameRows(int width, int height, Dice& dice);

// One corridor that winds through every other row.
Rows SerpentineRows(int width, int height);

// Both abort if what they are given is not valid.
MapSpec SpecOf(const Rows& rows);
Map MapOf(const Rows& rows);

}  // namespace wayfarer::test
