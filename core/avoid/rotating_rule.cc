#include "core/avoid/rotating_rule.h"

#include <numbers>

namespace wayfarer::avoid {
namespace {

bool MeetsAny(const Segment& path, double radius, absl::Span<const Circle> others) {
  return std::any_of(others.begin(), others.end(), [&](const Circle& other) {
    const double apart = (radius + other.radius) * (1 - 1e-9);
    return Dot(path.to - path.from, other.centre - path.from) > 0 &&
           path.SquaredDistance(other.centre) < apart * apart;
  });
}

}  // namespace

RotatingRule::RotatingRule(double degrees)
    : turn_{std::cos(degrees * std::numbers::pi / 180), std::sin(degrees * std::numbers::pi / 180)},
      turns_(static_cast<int>(180 / degrees + 1e-9)) {}

RotatingRule::Choice RotatingRule::Choose(const Agent& agent, const Intent& intent,
                                          const Walls& walls,
                                          absl::Span<const Circle> others) const {
  const Vec2 from = intent.start;
  if (!intent.walled && !MeetsAny({from, from + intent.step}, agent.radius, others)) {
    return {.step = intent.step};
  }
  const Blocker blocker = intent.walled ? Blocker::kWall : Blocker::kAgent;
  bool only_walls = intent.walled;
  const auto free = [&](Vec2 step) {
    if (walls.Block({from, from + step}, intent.fit)) return false;
    only_walls = false;
    return !MeetsAny({from, from + step}, agent.radius, others);
  };

  const Side kept = agent.state.side;
  const bool left_first = (kept == Side::kNone ? agent.first_side : kept) == Side::kLeft;
  const Vec2 turn = {turn_.x, left_first ? -turn_.y : turn_.y};
  Vec2 first = intent.step;
  Vec2 second = intent.step;
  for (int i = 0; i < turns_; ++i) {
    first = Rotated(first, turn);
    if (free(first)) {
      return {first, Outcome::kMoving, blocker, left_first ? Side::kLeft : Side::kRight};
    }
    second = Rotated(second, {turn.x, -turn.y});
    if (kept == Side::kNone && free(second)) {
      return {second, Outcome::kMoving, blocker, left_first ? Side::kRight : Side::kLeft};
    }
  }
  return {{}, only_walls ? Outcome::kDeadEnd : Outcome::kBlockedByAgent, blocker, kept};
}

}  // namespace wayfarer::avoid
