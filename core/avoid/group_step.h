#pragma once

#include <vector>

#include "absl/types/span.h"
#include "core/avoid/intent.h"
#include "core/avoid/neighbours.h"
#include "core/avoid/reciprocal.h"
#include "core/avoid/rotating_rule.h"
#include "core/path/workers.h"

namespace wayfarer::avoid {

// One step of one group, once each agent's intent is known.
struct GroupStep {
  const Settings& settings;
  const RotatingRule& rule;
  const Walls& walls;
  absl::Span<Agent> agents;
  absl::Span<const Intent> intents;  // One for each agent.
  absl::FunctionRef<bool()> cancelled;

  // Whether the agent's goal is taken by one of its neighbours, which are those of `lane`.
  bool Settles(uint32_t agent, const NeighbourIndex& index, const Neighbourhood& neighbours,
               int lane) const {
    if (!MaySettle(agents[agent])) return false;
    for (int k = 0; k < neighbours.count[lane]; ++k) {
      const uint32_t other = index.agents()[neighbours.slot[k][lane]];
      if (GoalTakenBy(agents[other], intents[other], agents[agent], intents[agent])) return true;
    }
    return false;
  }
};

// Memory that is reused from step to step.
struct GroupScratch {
  std::vector<Intent> intents;
  std::vector<Vec2> centres;
  std::vector<Presence> presences;
  std::vector<Body> bodies;
  std::vector<BlockWishes> wishes;
  NeighbourIndex index;
};

// For a crowd: bends an intent that runs into a wall, by sliding along it or, where that gains too
// little, by the rotating rule.
void AimAroundWalls(const RotatingRule& rule, const Walls& walls, Agent& agent, Intent& intent);

// Moves all agents at once, each by what it knows of the others' last steps.
void MoveAsCrowd(const GroupStep& step, GroupScratch& scratch, Workers& workers);

// Moves the agents one after another, each around where the others then stand.
void MoveByRotating(const GroupStep& step, GroupScratch& scratch);

}  // namespace wayfarer::avoid
