#pragma once

#include <vector>

#include "absl/types/span.h"
#include "core/avoid/arrival.h"
#include "core/avoid/intent.h"
#include "core/avoid/limits.h"
#include "core/avoid/neighbours.h"
#include "core/avoid/reciprocal.h"
#include "core/avoid/rotating_rule.h"
#include "core/path/workers.h"

namespace wayfarer::avoid {

// One step of one group. Every agent's intent is known before any of them moves.
struct GroupStep {
  const Settings& settings;
  const RotatingRule& rule;
  const Walls& walls;
  absl::Span<Agent> agents;
  absl::Span<Intent> intents;  // One for each agent.
  Meter& meter;

  // Calls visit(begin, end) in parallel for runs of `length` out of `count`, until cancelled.
  template <typename Visit>
  void InRuns(Workers& workers, size_t count, size_t length, const Visit& visit) const {
    workers.ForEach((count + length - 1) / length, [&](size_t run, int) {
      if (run == 0 || !meter.Cancelled()) visit(run * length, std::min(count, (run + 1) * length));
    });
  }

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
void MoveAsCrowd(const GroupStep& group, GroupScratch& scratch, Workers& workers);

// Moves the agents one after another, each around where the others then stand.
void MoveByRotating(const GroupStep& group, GroupScratch& scratch);

}  // namespace wayfarer::avoid
