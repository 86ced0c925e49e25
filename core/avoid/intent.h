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

}  // namespace wayfarer::avoid
