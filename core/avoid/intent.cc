#include "core/avoid/intent.h"

namespace wayfarer::avoid {
namespace {

// Even a point keeps a little away from walls, or it could slip through their seams.
double WallRadius(const Agent& agent) { return std::max(agent.radius, 1e-5); }

float Pace(double stride, double radius) {
  constexpr double kSlowest = 1.0 / 64;
  return 3 * stride >= radius ? 1 : static_cast<float>(std::max(3 * stride / radius, kSlowest));
}

// Positions that have been through a game's floats still count as reached.
inline bool Reached(Vec2 position, Vec2 place, double within, double stride) {
  const double rounding = 2e-7 * (std::abs(place.x) + std::abs(place.y));
  within += std::min(rounding, stride / 16) + 1e-6 * stride;
  return SquaredLength(place - position) <= within * within;
}

inline bool HasArrived(const Agent& agent, const Intent& intent) {
  return Reached(agent.position, agent.goal, agent.arrival_radius, intent.stride) ||
         (intent.last_leg && Reached(agent.position, intent.target, 0, intent.stride));
}

// Being near the goal does not count with a wall in between.
bool SeesGoal(const Agent& agent, const Walls& walls, const Intent& intent) {
  return !walls.Block({agent.position, agent.goal}, intent.fit / 1024) || walls.Contain(agent.goal);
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

void MeasureProgress(double progress, double stride, Agent& agent) {
  State& state = agent.state;
  const Vec2 goal = {static_cast<float>(agent.goal.x), static_cast<float>(agent.goal.y)};
  const double far = 2 * (agent.radius + stride);
  const bool new_goal = SquaredLength(goal - Vec2{state.goal_x, state.goal_y}) > far * far;
  if (new_goal) {
    state.goal_x = static_cast<float>(goal.x);
    state.goal_y = static_cast<float>(goal.y);
    state.lag = 0;
    state.stalled = 0;
  }
  state.lag -= static_cast<float>(progress);
  const bool gained = state.lag < -0.9 * stride;
  state.lag = gained ? 0 : state.lag;
  state.stalled = gained ? 0 : state.stalled + 1;
  // The count goes round, since what a stuck agent tries next depends on it.
  if (state.stalled == UINT16_MAX) state.stalled = Settings::kMaxPatience;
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
    if (Reached(agent.position, intent.target, 0, intent.stride))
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

void Take(Vec2 step, Outcome outcome, const Intent& intent, const Walls& walls,
          const Settings& settings, Agent& agent) {
  constexpr float kFrustrationRate = 0.125F;
  State& state = agent.state;
  const Vec2 way = intent.target - intent.start;
  agent.position = step == way ? intent.target : intent.start + step;
  const Vec2 velocity = step * (1 / settings.time_step);
  state.velocity_x = static_cast<float>(velocity.x);
  state.velocity_y = static_cast<float>(velocity.y);

  if (intent.outcome == Outcome::kArrived) {
    outcome = HasArrived(agent, intent) ? Outcome::kArrived : Outcome::kMoving;
  } else if (intent.outcome != Outcome::kMoving && intent.outcome != Outcome::kCrowded) {
    outcome = intent.outcome;
  } else if (HasArrived(agent, intent) && SeesGoal(agent, walls, intent)) {
    outcome = Outcome::kArrived;
  }
  float lost = 0;
  if (intent.outcome == Outcome::kMoving && outcome != Outcome::kArrived) {
    const double distance = Length(way);
    const double progress = distance - Length(way - step);
    const double possible = std::min(distance, intent.stride);
    if (possible > 0) lost = static_cast<float>(std::clamp(1 - progress / possible, 0.0, 1.0));
    MeasureProgress(progress, intent.stride, agent);
    if (outcome == Outcome::kMoving && state.stalled >= settings.patience) {
      outcome = Outcome::kNoProgress;
    }
  } else {
    state.lag = 0;
    state.stalled = 0;
  }
  state.frustration += kFrustrationRate * intent.pace * (lost - state.frustration);
  if (state.frustration < 1e-4F) state.frustration = 0;
  state.outcome = outcome;
}

bool GoalTakenBy(const Agent& other, const Intent& others, const Agent& agent, const Intent& own) {
  const double apart = agent.radius + other.radius;
  // It takes a wider gap to leave a rest than to come to one.
  const double touching = apart * (own.outcome == Outcome::kCrowded ? 1.75 : 1.25) +
                          std::min(own.stride / 2, apart / 4);
  if (SquaredLength(others.start - own.start) > touching * touching) return false;

  const double own_way = SquaredLength(agent.goal - own.start);
  const double others_way = SquaredLength(agent.goal - others.start);
  const bool rests = others.outcome == Outcome::kArrived || others.outcome == Outcome::kCrowded;
  const double goals_apart = SquaredLength(other.goal - agent.goal);
  const bool covered = others_way < apart * apart;
  if (covered && other.speed == 0) return true;
  if (goals_apart >= apart * apart && !(covered && rests)) return false;
  if (own_way < agent.radius * agent.radius) return true;

  // Goals that only lie close may both be reached by nudging, which is tried for a while first.
  constexpr int kNudgingSteps = 48;
  const bool nudges =
      own.outcome != Outcome::kCrowded && agent.state.stalled * own.pace < kNudgingSteps;
  if (nudges && goals_apart > 0.005 * apart * apart) return false;
  return others.outcome == Outcome::kArrived ||
         (others_way < own_way && (rests || own_way < apart * apart));
}

}  // namespace wayfarer::avoid
