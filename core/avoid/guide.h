#pragma once

#include "core/avoid/agent.h"
#include "core/avoid/router.h"
#include "core/avoid/walls.h"

namespace wayfarer::avoid {

// Leads the agents of one group along their routes, which it keeps in their states. Use one per
// thread. All that it is given must outlive it.
class Guide {
 public:
  struct Heading {
    Outcome outcome = Outcome::kMoving;  // Or one that says why it stays, with no target.
    Vec2 target;
    bool last_leg = false;
  };

  Guide(Router& router, const Walls& walls, PathFinder& finder)
      : router_(router), walls_(walls), finder_(finder) {}

  // The farthest point of its route that the agent, with radius `fit`, can walk straight to. Finds
  // a new route if the old one is stale, or if `afresh`.
  Heading Next(Agent& agent, double fit, bool afresh);

  // Whether an agent that has a wall before it needs a new route, and does not just brush a corner.
  bool Lost(const Agent& agent, Vec2 target) const;

 private:
  Vec2 CentreOf(Route::Waypoint waypoint, int size) const;
  bool IsStale(const Agent& agent, int size) const;
  bool MayPass(const Agent& agent, double fit, Vec2 waypoint, Vec2 next) const;

  Router& router_;
  const Walls& walls_;
  PathFinder& finder_;
};

}  // namespace wayfarer::avoid
