#include "core/grid/map_bits.h"

#include "core/grid/map.h"
#include "core/status.h"

namespace wayfarer {
namespace {

// Calls copy(cell, n, mask) for each eight cells of a row: the first of them, its bit's number, and
// which of the eight lie in the grid.
template <typename Copy>
void ForEachEight(const BitGrid& grid, Copy copy) {
  for (int y = 0; y < grid.height(); ++y) {
    for (int x = 0; x < grid.width(); x += 8) {
      copy(Cell{x, y}, static_cast<size_t>(y) * grid.width() + x,
           (1U << std::min(8, grid.width() - x)) - 1);
    }
  }
}

}  // namespace

absl::StatusOr<BitGrid> OpenFromBits(int width, int height, absl::string_view blocked) {
  WAYFARER_TRY(Map::CheckSize(width, height));
  BitGrid open(width, height);
  if (const size_t needed = (open.area() + 7) / 8; blocked.size() != needed) {
    return Invalid("%d x %d cells need %d bytes, but %d are given", width, height, needed,
                   blocked.size());
  }
  const auto byte = [&](size_t i) {
    return static_cast<uint8_t>(blocked[std::min(i, blocked.size() - 1)]);
  };
  ForEachEight(open, [&](Cell cell, size_t n, unsigned mask) {
    const uint64_t bits = ~(byte(n / 8) | byte(n / 8 + 1) << 8) >> n % 8 & mask;
    open.Row(cell.y)[cell.x / 64] |= bits << cell.x % 64;
  });
  return open;
}

std::string BlockedBits(const BitGrid& open) {
  std::string blocked((open.area() + 7) / 8 + 1, '\0');
  ForEachEight(open, [&](Cell cell, size_t n, unsigned mask) {
    const uint64_t bits = (~open.Row(cell.y)[cell.x / 64] >> cell.x % 64 & mask) << n % 8;
    blocked[n / 8] |= static_cast<char>(bits);
    blocked[n / 8 + 1] |= static_cast<char>(bits >> 8);
  });
  blocked.pop_back();
  return blocked;
}

}  // namespace wayfarer
