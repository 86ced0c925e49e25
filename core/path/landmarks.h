#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "absl/status/statusor.h"
#include "core/path/build_context.h"
#include "core/path/ground.h"
#include "core/path/large_array.h"

namespace wayfarer {

// The costs between every cell and a few landmarks. By the triangle inequality they bound the cost
// between any two cells from below, whatever the terrain, links and diagonal rule (Goldberg and
// Harrelson, 2005). The bound still holds when a request closes cells.
class Landmarks {
 public:
  static absl::StatusOr<Landmarks> Build(const Map& map, const Ground& ground,
                                         BuildContext& context);

  size_t bytes() const { return bearings_.bytes(); }

  // Both cells must be open.
  Cost LeastCost(Cell from, Cell to) const {
    const Bearings& a = At(from);
    const Bearings& b = At(to);
    const int32_t rounding = shift_ > 0;
    int32_t gain = rounding;
    for (size_t i = 0; i < a.size(); ++i) gain = std::max(gain, b[i] - a[i]);
    return static_cast<Cost>(gain - rounding) << shift_;
  }

 private:
  static constexpr int kCount = 8;

  // The cost from each landmark, and minus the cost to it, in units of 1 << shift_. No move raises
  // any of them by more than it costs.
  using Bearings = std::array<int32_t, 2 * kCount>;

  const Bearings& At(Cell cell) const {
    return bearings_[static_cast<size_t>(cell.y) * width_ + cell.x];
  }

  int width_ = 0;
  int shift_ = 0;
  LargeArray<Bearings> bearings_;
};

}  // namespace wayfarer
