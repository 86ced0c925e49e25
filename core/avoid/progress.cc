#include "core/avoid/progress.h"

#include "core/avoid/arrival.h"

namespace wayfarer::avoid {
namespace {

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

}  // namespace wayfarer::avoid
