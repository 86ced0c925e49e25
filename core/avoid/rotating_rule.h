#pragma once

#include "absl/types/span.h"
#include "core/avoid/agent.h"
#include "core/avoid/intent.h"
#include "core/avoid/walls.h"

namespace wayfarer::avoid {

// Tries the straight step, then turns it by the angle to one side, to the other, by twice the
// angle, and so on up to half a circle. A detour keeps its side until a straight step is free.
class RotatingRule {
 public:
  struct Choice {
    Vec2 step;
    Outcome outcome = Outcome::kMoving;  // Or kDeadEnd or kBlockedByAgent, with no step.
    Blocker blocker = Blocker::kNone;
    Side side = Side::kNone;
  };

  explicit RotatingRule(double degrees);

  // A step is free if the agent's disc meets no wall and none of `others` all along it. It may
  // move away from one that it overlaps already.
  Choice Choose(const Agent& agent, const Intent& intent, const Walls& walls,
                absl::Span<const Circle> others) const;

 private:
  Vec2 turn_;
  int turns_;
};

}  // namespace wayfarer::avoid
