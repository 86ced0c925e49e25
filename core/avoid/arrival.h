// When an agent's journey is over.
#pragma once

#include "core/avoid/intent.h"

namespace wayfarer::avoid {

// Its goal, or once it is known, the place nearest to it that walls allow.
inline Vec2 Destination(const Agent& agent, const Intent& intent) {
  return intent.last_leg ? intent.target : agent.goal;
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
inline bool SeesGoal(const Agent& agent, const Walls& walls, const Intent& intent) {
  return !walls.Block({agent.position, agent.goal}, intent.fit / 1024) || walls.Contain(agent.goal);
}

// Whether an agent is held up enough to ask GoalTakenBy.
inline bool MaySettle(const Agent& agent) {
  return agent.state.frustration > 0.5F || agent.state.outcome == Outcome::kCrowded;
}

// Whether `agent` should rest where it is because `other` holds its goal, or rests against one who
// does. So a crowd with one goal comes to rest from the middle outward.
bool GoalTakenBy(const Agent& other, const Intent& others, const Agent& agent, const Intent& own);

}  // namespace wayfarer::avoid
