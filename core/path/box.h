#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>

#include "core/grid/geometry.h"

namespace wayfarer {

// A bounding box of cells in one machine word. It keeps the least x, y, -x and -y of its cells, so
// one subtraction compares all four sides with a cell.
class Box {
 public:
  Box() = default;  // Holds nothing.
  explicit Box(Cell cell) : Box(cell, cell) {}
  Box(Cell top_left, Cell bottom_right)
      : least_{Lane(top_left.x), Lane(top_left.y), Lane(kTop - bottom_right.x),
               Lane(kTop - bottom_right.y)} {}

  bool empty() const { return least_[0] == kTop; }
  Rect rect() const {
    return empty() ? Rect{}
                   : Rect{least_[0], least_[1], kTop - least_[2] + 1, kTop - least_[3] + 1};
  }

  void Add(Box other) {
    for (int side = 0; side < 4; ++side) least_[side] = std::min(least_[side], other.least_[side]);
  }

  bool Holds(Box other) const {
    constexpr uint64_t kNoBorrow = 0x8000'8000'8000'8000;
    return (((std::bit_cast<uint64_t>(other) | kNoBorrow) - std::bit_cast<uint64_t>(*this)) &
            kNoBorrow) == kNoBorrow;
  }

 private:
  static constexpr int16_t kTop = INT16_MAX;
  static int16_t Lane(int value) { return static_cast<int16_t>(value); }

  std::array<int16_t, 4> least_ = {kTop, kTop, kTop, kTop};
};

// A cell of a map in 32 bits, of which the top one is clear.
constexpr uint32_t Packed(Cell cell) { return cell.y << 16 | cell.x; }
constexpr Cell Unpacked(uint32_t packed) {
  return {static_cast<int32_t>(packed & 0xFFFF), static_cast<int32_t>(packed >> 16)};
}

}  // namespace wayfarer
