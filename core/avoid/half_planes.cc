#include "core/avoid/half_planes.h"

#include <limits>

namespace wayfarer::avoid {

Vec2 HalfPlanes::Nearest(Vec2 wanted) const {
  constexpr double kParallel = 1e-12;
  const double slack = 1e-10 * (std::abs(wanted.x) + std::abs(wanted.y));

  // If the best step under the earlier limits breaks the next, the new best lies on its line.
  Vec2 step = wanted;
  bool moved = false;
  for (size_t i = 0; i < limits_.size(); ++i) {
    const Limit& broken = limits_[i];
    if (Dot(broken.toward, step) <= broken.room + slack) continue;
    const Vec2 foot = broken.toward * broken.room;
    const Vec2 along = RightOf(broken.toward);
    double least = -std::numeric_limits<double>::infinity();
    double most = std::numeric_limits<double>::infinity();
    for (size_t j = 0; j < i; ++j) {
      const double rate = Dot(limits_[j].toward, along);
      const double end = (limits_[j].room - Dot(limits_[j].toward, foot)) / rate;
      most = std::min(most, rate > kParallel ? end : most);
      least = std::max(least, rate < -kParallel ? end : least);
    }
    step = foot + along * std::min(std::max(Dot(wanted, along), least), most);
    moved = true;
  }
  if (!moved) return step;

  // Rounding can defeat nearly parallel limits, but a shorter step is always safe.
  for (const Limit& limit : limits_) {
    const double used = Dot(limit.toward, step);
    if (used > limit.room + 2 * slack) step = step * (limit.room / used);
  }
  return step;
}

}  // namespace wayfarer::avoid
