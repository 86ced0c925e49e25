#include "core/path/step_costs.h"

#include <cmath>
#include <numeric>

namespace wayfarer {
namespace {

constexpr uint64_t kMillion = 1'000'000;

uint64_t Millionths(double cost) { return std::llround(cost * kMillion); }

}  // namespace

StepCosts::StepCosts(const Map& map) {
  uint64_t common = kMillion;
  for (const double factor : map.terrain().factors()) common = std::gcd(common, Millionths(factor));
  for (const Link& link : map.links()) common = std::gcd(common, Millionths(link.cost));
  scale_ = kMillion / common;

  const Cost diagonal = map.diagonal() == DiagonalRule::kNever ? 2 * kStraightCost : kDiagonalCost;
  for (const double factor : map.terrain().factors()) {
    steps_.push_back({Weight(factor) * kStraightCost, Weight(factor) * diagonal});
  }
  cheapest_ = std::ranges::min(steps_);
}

Cost StepCosts::Weight(double cost) const { return Millionths(cost) / (kMillion / scale_); }

Cost StepCosts::OfLink(const Link& link) const { return Weight(link.cost) * kStraightCost; }

Cost StepCosts::AtMost(double length) const {
  const double cost = length * (1 + 1e-9) * kStraightCost * scale_;
  return cost < static_cast<double>(kNoPath) ? static_cast<Cost>(cost) : kNoPath;
}

}  // namespace wayfarer
