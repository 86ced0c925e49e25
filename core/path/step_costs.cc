#include "core/path/step_costs.h"

#include <cmath>

namespace wayfarer {

StepCosts::StepCosts(const Map& map) : fine_(!map.terrain().uniform() || !map.links().empty()) {
  for (const double factor : map.terrain().factors()) {
    const Cost straight = OfLength(factor);
    Cost diagonal = fine_ ? OfLength(factor * std::numbers::sqrt2) : kDiagonalCost;
    if (map.diagonal() == DiagonalRule::kNever) diagonal = 2 * straight;
    steps_.push_back({straight, diagonal});
    cheapest_ = std::min(cheapest_, steps_.back());
    dearest_ = std::max(dearest_, diagonal);
  }
}

Cost StepCosts::OfLength(double length) const {
  const double cost = std::round(length * (fine_ ? kFineUnit : kStraightCost));
  return cost < static_cast<double>(kNoPath) ? static_cast<Cost>(cost) : kNoPath;
}

}  // namespace wayfarer
