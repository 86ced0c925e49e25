#include "core/avoid/arrival.h"

namespace wayfarer::avoid {

bool GoalTakenBy(const Agent& other, const Intent& others, const Agent& agent, const Intent& own) {
  const double apart = agent.radius + other.radius;
  // It takes a wider gap to leave a rest than to come to one.
  const double touching = apart * (own.outcome == Outcome::kCrowded ? 1.75 : 1.25) +
                          std::min(own.stride / 2, apart / 4);
  if (SquaredLength(others.start - own.start) > touching * touching) return false;

  const Vec2 goal = Destination(agent, own);
  const double own_way = SquaredLength(goal - own.start);
  const double others_way = SquaredLength(goal - others.start);
  const bool rests = others.outcome == Outcome::kArrived || others.outcome == Outcome::kCrowded;
  const double goals_apart = SquaredLength(Destination(other, others) - goal);
  const bool covered = others_way < apart * apart;
  if (covered && other.speed == 0) return true;
  if (goals_apart >= apart * apart && !(covered && rests)) return false;
  if (own_way < agent.radius * agent.radius) return true;

  // Goals that only lie close may both be reached by nudging, which is tried for a while first.
  constexpr int kNudgingSteps = 48;
  const bool nudges =
      own.outcome != Outcome::kCrowded && agent.state.stalled * own.pace < kNudgingSteps;
  if (nudges && goals_apart > 0.005 * apart * apart) return false;
  return others.outcome == Outcome::kArrived ||
         (others_way < own_way && (rests || own_way < apart * apart));
}

}  // namespace wayfarer::avoid
