// The end of a step, in every mode: what it came to, and whether the agent is getting anywhere.
#pragma once

#include "core/avoid/intent.h"

namespace wayfarer::avoid {

// Moves the agent by `step` and brings its state up to date. `outcome` is kMoving unless the mode
// has more to say.
void Take(Vec2 step, Outcome outcome, const Intent& intent, const Walls& walls,
          const Settings& settings, Agent& agent);

}  // namespace wayfarer::avoid
