#pragma once

#include <limits>
#include <string>
#include <vector>

#include "absl/types/span.h"
#include "core/grid/geometry.h"
#include "core/grid/movement.h"

namespace wayfarer::test {

inline constexpr double kInfinity = std::numeric_limits<double>::infinity();

// The rules of movement, written as plainly as possible and sharing no logic with core.
class PlainModel {
 public:
  // `.`, G and S are open, a digit is open at that cost, and anything else is blocked.
  explicit PlainModel(const std::vector<std::string>& rows);

  int width() const { return width_; }
  int height() const { return height_; }
  size_t PlaceOf(Cell cell) const { return cell.y * width_ + cell.x; }

  void SetOpen(const Rect& rect, bool open);
  void SetFactor(const Rect& rect, double factor);
  double FactorAt(Cell cell) const { return factors_[PlaceOf(cell)]; }

  bool Inside(Cell cell) const;
  bool Fits(Cell cell) const;                   // The whole agent.
  double StepCost(Cell from, Cell step) const;  // kInfinity if the step is not allowed.

  std::vector<double> CostsFrom(Cell start) const;  // By place.

  // Whether a ray between the centres of two cells is clear.
  bool Sees(Cell a, Cell b) const;

  // What the path costs, or kInfinity if it is not a legal chain of lines and links.
  double CostOf(absl::Span<const Cell> points, absl::Span<const uint32_t> link_starts = {}) const;

  DiagonalRule diagonal = DiagonalRule::kStrict;
  int agent_size = 1;
  std::vector<Link> links;

 private:
  double LinkCost(Cell from, Cell to) const;

  int width_;
  int height_;
  std::vector<char> open_;
  std::vector<double> factors_;
};

}  // namespace wayfarer::test
