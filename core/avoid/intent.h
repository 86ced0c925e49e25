// The first half of a step, in every mode: where an agent would go if it were alone.
#pragma once

#include "core/avoid/agent.h"
#include "core/avoid/guide.h"
#include "core/avoid/settings.h"
#include "core/avoid/walls.h"

namespace wayfarer::avoid {

struct Intent {
  Vec2 start;     // The agent's position before the step.
  Vec2 target;    // The goal, a waypoint or the way out of a wall.
  Vec2 step;      // Straight toward the target.
  double stride;  // The longest step that it can take.
  double fit;     // The radius that it keeps from walls: its own, unless it is wedged.
  // How much of a crowd's usual change happens in one of its steps: 1, or less if its stride is
  // under a third of its radius. It makes motion look alike at any tick rate.
  float pace;
  Outcome outcome;  // kMoving, unless the agent is held, resting or escaping.
  bool walled;      // Whether a wall is in the way of `step`.
  bool last_leg;    // Whether the target is where its journey ends.
};

// `guide` is null for agents that head straight for their goals.
Intent Aim(Agent& agent, const Walls& walls, const Settings& settings, Guide* guide);

// Moves the agent by `step` and brings its state up to date. `outcome` is kMoving unless the mode
// has more to say.
void Take(Vec2 step, Outcome outcome, const Intent& intent, const Walls& walls,
          const Settings& settings, Agent& agent);

// Whether an agent is held up enough to ask GoalTakenBy.
inline bool MaySettle(const Agent& agent) {
  return agent.state.frustration > 0.5F || agent.state.outcome == Outcome::kCrowded;
}

// Whether `agent` should rest where it is because `other` holds its goal, or rests against one who
// does. So a crowd with one goal comes to rest from the middle outward.
bool GoalTakenBy(const Agent& other, const Intent& others, const Agent& agent, const Intent& own);

}  // namespace wayfarer::avoid
