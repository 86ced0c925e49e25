#pragma once

#include <cstdint>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/types/span.h"
#include "core/grid/geometry.h"

namespace wayfarer {

// What it costs to enter each cell, as a factor on the length of the step. A cell holds a kind of
// ground, and a kind has a factor. Uniform terrain, where every factor is 1, takes no memory.
class Terrain {
 public:
  static constexpr double kMinFactor = 0.01;
  static constexpr double kMaxFactor = 100;
  static constexpr size_t kMaxKinds = 256;

  Terrain() = default;
  Terrain(int width, int height) : width_(width), height_(height) {}

  // `kinds` has one index into `factors` for each cell, row by row.
  static absl::StatusOr<Terrain> FromKinds(int width, int height, std::vector<uint8_t> kinds,
                                           std::vector<double> factors);

  static absl::Status CheckFactor(double factor);

  // `rect` must lie inside. Fails if the factor is out of range or would be one kind too many.
  absl::Status Paint(const Rect& rect, double factor);

  // Forgets the kinds that no cell has any more, and becomes uniform again if it can.
  void Compact();

  bool uniform() const { return kinds_.empty(); }
  absl::Span<const uint8_t> kinds() const { return kinds_; }  // Empty if uniform.
  absl::Span<const double> factors() const { return factors_; }
  bool Has(double factor) const { return std::ranges::count(factors_, factor) > 0; }
  uint8_t KindAt(Cell cell) const {
    return uniform() ? 0 : kinds_[static_cast<size_t>(cell.y) * width_ + cell.x];
  }
  double FactorAt(Cell cell) const { return factors_[KindAt(cell)]; }

 private:
  int width_ = 0;
  int height_ = 0;
  std::vector<uint8_t> kinds_;
  std::vector<double> factors_ = {1};
};

}  // namespace wayfarer
