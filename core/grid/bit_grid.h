#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "core/grid/geometry.h"

namespace wayfarer {

// One bit for each cell of a rectangle. A border of clear bits, one cell wide, surrounds it, so
// that the neighbours of any cell can be read without a check.
class BitGrid {
 public:
  BitGrid() = default;
  BitGrid(int width, int height);  // All clear.

  int width() const { return width_; }
  int height() const { return height_; }
  Rect bounds() const { return {0, 0, width_, height_}; }
  size_t area() const { return static_cast<size_t>(width_) * height_; }
  size_t bytes() const { return words_.size() * sizeof(uint64_t); }
  size_t Count() const;

  bool Contains(Cell cell) const {
    return (static_cast<uint32_t>(cell.x) < static_cast<uint32_t>(width_)) &
           (static_cast<uint32_t>(cell.y) < static_cast<uint32_t>(height_));
  }

  // `cell` must lie in the grid or its border.
  bool Get(Cell cell) const { return (Row(cell.y)[cell.x >> 6] >> (cell.x & 63) & 1) != 0; }
  void Set(Cell cell) { Row(cell.y)[cell.x >> 6] |= uint64_t{1} << (cell.x & 63); }

  // The 3 x 3 cells around a cell of the grid, row by row from the lowest bit.
  uint32_t Neighbourhood(Cell cell) const {
    const int x = cell.x - 1;
    const uint64_t* word = &Row(cell.y - 1)[x >> 6];
    uint32_t bits = 0;
    for (int row = 0; row < 3; ++row, word += stride_) {
      uint64_t three = word[0] >> (x & 63);
      if ((x & 63) > 61) three |= word[1] << (64 - (x & 63));
      bits |= (three & 7) << 3 * row;
    }
    return bits;
  }

  // Parts of `rect` outside the grid are ignored.
  void Fill(const Rect& rect, bool value);

  // Cell x of row y is bit x % 64 of word x / 64. The border's rows, and the words just before and
  // after any row, can be read. Writers must leave the bits past the width clear.
  int words_per_row() const { return stride_; }
  const uint64_t* Row(int y) const { return &words_[1 + static_cast<size_t>(y + 1) * stride_]; }
  uint64_t* Row(int y) { return &words_[1 + static_cast<size_t>(y + 1) * stride_]; }

  // Word `word` of row y, with each cell's bit replaced by that of its neighbour on one side.
  uint64_t WestNeighbours(int y, int word) const {
    return Row(y)[word] << 1 | Row(y)[word - 1] >> 63;
  }
  uint64_t EastNeighbours(int y, int word) const {
    return Row(y)[word] >> 1 | Row(y)[word + 1] << 63;
  }

  // How many set cells follow `cell` in its row without a gap, to the east or west. Counting may
  // stop once it has passed `enough`.
  int RunAfter(Cell cell, int enough = INT32_MAX) const {
    const uint64_t* word = &Row(cell.y)[(cell.x + 1) >> 6];
    const int bit = (cell.x + 1) & 63;
    if (const uint64_t gaps = ~*word >> bit) return std::countr_zero(gaps);
    int run = 64 - bit;
    while (*++word == ~uint64_t{0} && run <= enough) run += 64;
    return run + std::countr_one(*word);
  }
  int RunBefore(Cell cell, int enough = INT32_MAX) const {
    const uint64_t* word = &Row(cell.y)[(cell.x - 1) >> 6];
    const int bit = (cell.x - 1) & 63;
    if (const uint64_t gaps = ~*word << (63 - bit)) return std::countl_zero(gaps);
    int run = bit + 1;
    while (*--word == ~uint64_t{0} && run <= enough) run += 64;
    return run + std::countl_one(*word);
  }

  // Calls visit(cell) for each set cell, row by row.
  template <typename Visit>
  void ForEachSet(Visit visit) const {
    for (int y = 0; y < height_; ++y) {
      for (int word = 0; word < stride_; ++word) {
        for (uint64_t bits = Row(y)[word]; bits != 0; bits &= bits - 1) {
          visit(Cell{word * 64 + std::countr_zero(bits), y});
        }
      }
    }
  }

  BitGrid Transposed() const;

  // The top-left cells of all size x size squares of set cells.
  BitGrid Eroded(int size) const;

  friend bool operator==(const BitGrid&, const BitGrid&) = default;

 private:
  int width_ = 0;
  int height_ = 0;
  int stride_ = 0;  // A row ends in a clear bit at least, which is the next row's west border too.
  std::vector<uint64_t> words_;
};

}  // namespace wayfarer
