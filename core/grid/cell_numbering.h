#pragma once

#include <cstdint>
#include <vector>

#include "core/grid/bit_grid.h"

namespace wayfarer {

// Numbers the set cells of a BitGrid row by row, at a bit and a half a cell.
class CellNumbering {
 public:
  CellNumbering() = default;
  explicit CellNumbering(BitGrid cells);

  const BitGrid& cells() const { return cells_; }
  uint32_t count() const { return count_; }
  size_t bytes() const { return cells_.bytes() + before_.size() * sizeof(uint32_t); }

  // How many set cells come before `cell`: its number, if it is set itself.
  uint32_t NumberOf(Cell cell) const {
    const size_t word = static_cast<size_t>(cell.y) * cells_.words_per_row() + (cell.x >> 6);
    const uint64_t earlier = (uint64_t{1} << (cell.x & 63)) - 1;
    return before_[word] + std::popcount(cells_.Row(0)[word] & earlier);
  }

 private:
  BitGrid cells_;
  std::vector<uint32_t> before_;  // For each word, the set bits in earlier words.
  uint32_t count_ = 0;
};

}  // namespace wayfarer
