#include "core/grid/bit_grid.h"

namespace wayfarer {

BitGrid::BitGrid(int width, int height)
    : width_(width),
      height_(height),
      stride_(width / 64 + 1),
      words_(static_cast<size_t>(height + 2) * stride_ + 2) {}

size_t BitGrid::Count() const {
  size_t count = 0;
  for (const uint64_t word : words_) count += std::popcount(word);
  return count;
}

void BitGrid::Fill(const Rect& rect, bool value) {
  const Rect inside = rect.ClippedTo(bounds());
  if (inside.empty()) return;
  const int first = inside.left >> 6;
  const int last = (inside.right - 1) >> 6;
  for (int y = inside.top; y < inside.bottom; ++y) {
    for (int word = first; word <= last; ++word) {
      uint64_t mask = ~uint64_t{0};
      if (word == first) mask &= ~uint64_t{0} << (inside.left & 63);
      if (word == last) mask &= ~uint64_t{0} >> (63 - ((inside.right - 1) & 63));
      Row(y)[word] = value ? Row(y)[word] | mask : Row(y)[word] & ~mask;
    }
  }
}

BitGrid BitGrid::Transposed() const {
  BitGrid transposed(height_, width_);
  ForEachSet([&](Cell cell) { transposed.Set({cell.y, cell.x}); });
  return transposed;
}

BitGrid BitGrid::Eroded(int size) const {
  BitGrid eroded = *this;
  // Each round reads only cells that it has yet to change, so it can work in place.
  for (int round = 1; round < size; ++round) {
    for (int y = 0; y < height_; ++y) {
      for (int word = 0; word < stride_; ++word) {
        eroded.Row(y)[word] &= eroded.EastNeighbours(y, word) & eroded.Row(y + 1)[word] &
                               eroded.EastNeighbours(y + 1, word);
      }
    }
  }
  return eroded;
}

}  // namespace wayfarer
