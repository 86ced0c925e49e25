#include "core/avoid/intent.h"

#include "core/avoid/arrival.h"

namespace wayfarer::avoid {
namespace {

// Even a point keeps a little away from walls, or it could slip through their seams.
double WallRadius(const Agent& agent) { return std::max(agent.radius, 1e-5); }

float Pace(double stride, double radius) {
  constexpr double kSlowest = 1.0 / 64;
  return 3 * stride >= radius ? 1 : static_cast<float>(std::max(3 * stride / radius, kSlowest));
}

// Returns whether the agent must spend this step on getting out of a wall.
bool AimOutOfWalls(const Agent& agent, const Walls& walls, Intent& intent) {
  const Vec2 at = agent.position;
  if (!walls.Block({at, at}, intent.fit) && !walls.obstacles().Contain(at)) return false;
  std::optional<Vec2> way_out;
  if (walls.Contain(at)) {
    way_out = walls.WayOut(at, intent.fit).value_or(at);
  } else {
    const double radius = intent.fit;
    intent.fit = walls.Clearance(at, radius);
    if (intent.fit < 0.99 * radius) way_out = walls.RoomFor({at, radius});
    if (!way_out) return false;
  }
  intent.target = *way_out;
  intent.step = Clamped(intent.target - at, intent.stride);
  intent.outcome = Outcome::kEscaping;
  intent.last_leg = false;
  return true;
}

void AimAt(Vec2 target, const Walls& walls, Intent& intent) {
  intent.target = target;
  // A way that is one stride long but for rounding is taken whole.
  const Vec2 way = target - intent.start;
  const bool within_stride = SquaredLength(way) <= intent.stride * intent.stride * (1 + 1e-9);
  intent.step = within_stride ? way : way * (intent.stride / Length(way));
  intent.walled =
      !walls.empty() && walls.Block({intent.start, intent.start + intent.step}, intent.fit);
}

// Follows the route. Returns false if there is none to walk.
bool AimAlongRoute(Agent& agent, const Walls& walls, Guide& guide, Intent& intent) {
  for (bool afresh = false;; afresh = true) {
    const Guide::Heading heading = guide.Next(agent, intent.fit, afresh);
    intent.last_leg = heading.last_leg;
    if (heading.outcome != Outcome::kMoving) {
      intent.outcome = heading.outcome;
      return false;
    }
    AimAt(heading.target, walls, intent);
    if (afresh || !intent.walled || !guide.Lost(agent, heading.target)) return true;
  }
}

}  // namespace

Intent Aim(Agent& agent, const Walls& walls, const Settings& settings, Guide* guide) {
  Intent intent = {.start = agent.position,
                   .target = agent.goal,
                   .step = {},
                   .stride = agent.speed * settings.time_step,
                   .fit = WallRadius(agent),
                   .pace = Pace(agent.speed * settings.time_step, agent.radius),
                   .outcome = Outcome::kMoving,
                   .walled = false,
                   .last_leg = true};
  if (!walls.empty() && AimOutOfWalls(agent, walls, intent)) return intent;

  if (HasArrived(agent, intent) && SeesGoal(agent, walls, intent)) {
    intent.outcome = Outcome::kArrived;
    return intent;
  }
  if (guide == nullptr) {
    AimAt(agent.goal, walls, intent);
  } else if (!AimAlongRoute(agent, walls, *guide, intent)) {
    return intent;
  }

  // A goal too near a wall for the disc is reached by getting as close as the wall allows.
  if (intent.walled && intent.last_leg && !walls.Contain(agent.goal)) {
    if (const auto place = walls.RoomFor({agent.goal, intent.fit})) AimAt(*place, walls, intent);
  }
  if (intent.last_leg && intent.target != agent.goal &&
      Reached(agent.position, intent.target, 0, intent.stride)) {
    intent.outcome = Outcome::kArrived;
  }
  if (intent.outcome == Outcome::kMoving && agent.state.outcome == Outcome::kCrowded) {
    intent.outcome = Outcome::kCrowded;
  }
  if (intent.outcome != Outcome::kMoving) {
    intent.step = {};
    intent.walled = false;
  }
  return intent;
}

}  // namespace wayfarer::avoid
