#pragma once

#include <vector>

#include "core/grid/map.h"

namespace wayfarer::bench {

// A* as it is taught, but not carelessly: a binary heap, flat arrays that are reset only where they
// were touched, and the octile estimate. For maps with the strict rule, no links and no cost
// below 1.
class TextbookAStar {
 public:
  explicit TextbookAStar(const Map& map);

  double CostOf(Cell start, Cell goal);  // Infinite if there is no path.

 private:
  int PlaceOf(Cell cell) const { return (cell.y + 1) * stride_ + cell.x + 1; }

  int stride_;
  std::vector<float> factors_;  // 0 where blocked, and in a border.
  std::vector<double> costs_;
  std::vector<int> touched_;
};

}  // namespace wayfarer::bench
