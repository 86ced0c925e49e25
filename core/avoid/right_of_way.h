// Who makes room for whom in a crowd.
//
// Equals each make half of the room. That cannot clear a doorway or a corridor with traffic both
// ways, so agents that get stuck become unequal: those bound east press on and those bound west
// give way, and if that does not help either, they back off at random and draw lots. One who gives
// way borrows the other's standing, so that those behind it give way in turn.
#pragma once

#include <cstdint>

#include "core/avoid/agent.h"
#include "core/avoid/intent.h"

namespace wayfarer::avoid {

// Of two agents, the one with the lower standing makes all the room. It is above 0.
int32_t StandingOf(const Agent& agent);

// One who is held up bears right, which turns a knot of agents into a roundabout. This is the
// tangent of the angle.
double Bearing(const State& state, const Intent& intent, double time_step);

// What an agent met in its step.
struct Encounter {
  int32_t bowed_to = 0;  // The highest standing among those that shoved it, or 0.
  Vec2 velocity;         // The one that it chose, before it was cut to the room that there was.
  bool buried = false;   // It overlaps another deeply.
  bool beside_parked = false;  // Its nearest neighbour is at its goal.
};

// Call after the agent has moved. `number` is its place in its group.
void ReviseStanding(const Encounter& encounter, const Intent& intent, uint32_t number,
                    Agent& agent);

}  // namespace wayfarer::avoid
