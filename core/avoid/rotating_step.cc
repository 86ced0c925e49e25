#include "absl/container/inlined_vector.h"
#include "core/avoid/group_step.h"
#include "core/avoid/progress.h"

namespace wayfarer::avoid {
namespace {

// The step that takes an agent off those that it overlaps, if there are any.
std::optional<Vec2> StepApart(const Agent& agent, uint32_t number, double stride,
                              absl::Span<const Circle> others) {
  std::optional<Vec2> step;
  for (const Circle& other : others) {
    const Vec2 away = agent.position - other.centre;
    const double apart = agent.radius + other.radius;
    if (SquaredLength(away) >= 0.998 * apart * apart) continue;
    const double distance = Length(away);
    if (step || distance == 0) {
      // Out of a heap, each keeps to a heading of its own: a rational point of the unit circle.
      const double t = static_cast<int32_t>(number * 0x9E3779B9U) * 0x1p-31;
      return Vec2{1 - t * t, 2 * t} *
             ((number % 2 == 0 ? 1 : -1) * std::min(stride, apart) / (1 + t * t));
    }
    step = away * (std::min(apart - distance, stride) / distance);
  }
  return step;
}

void Rotate(const GroupStep& group, uint32_t number, absl::Span<const Circle> others,
            bool settles) {
  Agent& agent = group.agents[number];
  const Intent& intent = group.intents[number];
  RotatingRule::Choice choice;
  if (intent.outcome == Outcome::kEscaping) {
    choice.step = intent.step;
  } else if (const std::optional<Vec2> away = StepApart(agent, number, intent.stride, others)) {
    Intent apart = intent;
    apart.step = *away;
    apart.walled = group.walls.Block({intent.start, intent.start + *away}, intent.fit);
    choice = group.rule.Choose(agent, apart, group.walls, {});
    choice.blocker = Blocker::kAgent;
  } else if (settles) {
    choice.outcome = Outcome::kCrowded;
  } else if (intent.outcome == Outcome::kMoving) {
    choice = group.rule.Choose(agent, intent, group.walls, others);
  }
  agent.state.blocker = choice.blocker;
  agent.state.side = choice.side;
  Take(choice.step, choice.outcome, intent, group.walls, group.settings, agent);
}

}  // namespace

void MoveByRotating(const GroupStep& group, GroupScratch& scratch) {
  if (group.agents.size() == 1) return Rotate(group, 0, {}, false);

  double longest = 0;
  for (const Intent& intent : group.intents) longest = std::max(longest, intent.stride);
  scratch.centres.clear();
  scratch.presences.clear();
  for (const Agent& agent : group.agents) {
    // Far enough for all that it can meet, or rest against.
    const double range = 3 * agent.radius + agent.speed * group.settings.time_step + longest;
    scratch.centres.push_back(agent.position);
    scratch.presences.push_back({static_cast<float>(agent.radius), static_cast<float>(range),
                                 agent.layers, agent.avoids()});
  }
  NeighbourIndex& index = scratch.index;
  index.Build(scratch.centres, scratch.presences);

  Neighbourhood neighbours;
  absl::InlinedVector<Circle, kMaxNeighbours> others;
  for (size_t slot = 0; slot < group.agents.size(); ++slot) {
    const int lane = static_cast<int>(slot % kBlockSize);
    if (slot % 256 == 255 && group.meter.Cancelled()) return;
    if (lane == 0) index.Find(slot / kBlockSize, kMaxNeighbours, neighbours);
    others.clear();
    for (int k = 0; k < neighbours.count[lane]; ++k) {
      const Agent& other = group.agents[index.agents()[neighbours.slot[k][lane]]];
      others.push_back({other.position, other.radius});
    }
    const uint32_t number = index.agents()[slot];
    Rotate(group, number, others, group.Settles(number, index, neighbours, lane));
  }
}

}  // namespace wayfarer::avoid
