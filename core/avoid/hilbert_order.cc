#include "core/avoid/hilbert_order.h"

#include <array>
#include <numeric>

namespace wayfarer::avoid {
namespace {

constexpr int kCurveSide = 1 << 12;

// The curve through a square of 16 x 16, in each of its four orientations (bit 0: transposed,
// bit 1: turned half round). Maps orientation, x and y to the next orientation and the place.
constexpr std::array<uint16_t, 1024> kCurve = [] {
  std::array<uint16_t, 1024> table{};
  for (unsigned entry = 0; entry < table.size(); ++entry) {
    unsigned orientation = entry >> 8;
    unsigned place = 0;
    for (int bit = 3; bit >= 0; --bit) {
      unsigned x = (entry >> (4 + bit) & 1) ^ orientation >> 1;
      unsigned y = (entry >> bit & 1) ^ orientation >> 1;
      if ((orientation & 1) != 0) std::swap(x, y);
      place = place << 2 | ((3 * x) ^ y);
      if (y == 0) orientation ^= 1 | x << 1;
    }
    table[entry] = orientation << 8 | place;
  }
  return table;
}();

uint64_t PlaceOnCurve(unsigned x, unsigned y) {
  unsigned place = 0;
  unsigned entry = 0;
  for (int shift = 8; shift >= 0; shift -= 4) {
    entry = kCurve[(entry & 0x300) | (x >> shift & 15) << 4 | (y >> shift & 15)];
    place = place << 8 | (entry & 0xFF);
  }
  return place;
}

// A stable sort by bits 32 to 55, from `entries` into `sorted`.
void SortByPlace(absl::Span<uint64_t> entries, absl::Span<uint64_t> sorted) {
  constexpr size_t kFewEntries = 48;
  if (entries.size() <= kFewEntries) {
    std::copy(entries.begin(), entries.end(), sorted.begin());
    std::sort(sorted.begin(), sorted.end());
    return;
  }
  std::array<std::array<uint32_t, 256>, 3> starts{};
  for (const uint64_t entry : entries) {
    for (int digit = 0; digit < 3; ++digit) ++starts[digit][entry >> (32 + 8 * digit) & 0xFF];
  }
  for (int digit = 0; digit < 3; ++digit) {
    std::exclusive_scan(starts[digit].begin(), starts[digit].end(), starts[digit].begin(), 0U);
    for (const uint64_t entry : entries) {
      sorted[starts[digit][entry >> (32 + 8 * digit) & 0xFF]++] = entry;
    }
    std::swap(entries, sorted);
  }
}

}  // namespace

absl::Span<const uint32_t> HilbertOrder::Of(absl::Span<const Vec2> points) {
  order_.resize(points.size());
  entries_.resize(points.size());
  spare_.resize(points.size());
  std::iota(order_.begin(), order_.end(), 0);
  Sort(points, 0, points.size(), 0);
  return order_;
}

void HilbertOrder::Sort(absl::Span<const Vec2> points, size_t begin, size_t end, int depth) {
  constexpr size_t kFewPoints = 8;
  constexpr int kDeepest = 3;
  if (end - begin <= kFewPoints || depth > kDeepest) return;

  Box box = {points[order_[begin]], points[order_[begin]]};
  for (size_t i = begin; i < end; ++i) box = box.Joined({points[order_[i]], points[order_[i]]});
  const double extent = std::max(box.high.x - box.low.x, box.high.y - box.low.y);
  if (extent < 1e-30) return;
  const double scale = (kCurveSide - 1) / extent;
  for (size_t i = begin; i < end; ++i) {
    const Vec2 on_grid = (points[order_[i]] - box.low) * scale;
    spare_[i] =
        PlaceOnCurve(static_cast<int>(on_grid.x), static_cast<int>(on_grid.y)) << 32 | order_[i];
  }
  SortByPlace({&spare_[begin], end - begin}, {&entries_[begin], end - begin});
  for (size_t i = begin; i < end; ++i) order_[i] = static_cast<uint32_t>(entries_[i]);

  // One far point can put a whole crowd on one place. Such a run gets a curve of its own.
  for (size_t run = begin, i = begin + 1; i <= end; ++i) {
    if (i < end && entries_[i] >> 32 == entries_[run] >> 32) continue;
    if (i - run > kFewPoints) Sort(points, run, i, depth + 1);
    run = i;
  }
}

}  // namespace wayfarer::avoid
