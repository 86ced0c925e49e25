#pragma once

#include <cstdint>
#include <vector>

#include "absl/types/span.h"
#include "core/avoid/vec2.h"

namespace wayfarer::avoid {

// Sorts points along a Hilbert curve, so that those close in the order are close in the plane.
// Holds scratch memory only.
class HilbertOrder {
 public:
  // Indexes into `points`, valid until the next call.
  absl::Span<const uint32_t> Of(absl::Span<const Vec2> points);

 private:
  void Sort(absl::Span<const Vec2> points, size_t begin, size_t end, int depth);

  std::vector<uint32_t> order_;
  std::vector<uint64_t> entries_;  // A place on the curve, above an index.
  std::vector<uint64_t> spare_;
};

}  // namespace wayfarer::avoid
