#include "core/avoid/right_of_way.h"

#include <bit>

#include "core/grid/geometry.h"

namespace wayfarer::avoid {
namespace {

// Values of State::claim. Lots lie between the last two.
constexpr int16_t kGivesWay = -1;
constexpr int16_t kPresses = 1;
constexpr int16_t kBuried = INT16_MAX;

// A stuck agent thinks again once a beat, which is so many steps at full pace. Lots come late,
// since they also break up a queue that is moving.
constexpr float kBeat = 12;
constexpr int kBeatsBeforeBacking = 6;
constexpr int kBeatsBeforeLots = 24;

// The lowest bits of a standing say how many more times it can be passed on.
constexpr int32_t kLoans = 31;

int32_t Standing(const Agent& agent, int16_t claim) {
  const int priority = agent.unyielding ? Agent::kMaxPriority + 1 : agent.priority;
  return (priority + Agent::kMaxPriority) << 21 | (claim - INT16_MIN) << 5 | kLoans;
}

// 14 bits that are as good as random, yet the same on every replica.
int Lot(const Agent& agent, uint32_t number) {
  uint64_t hash = std::bit_cast<uint64_t>(agent.position.x) + agent.state.stalled;
  for (int round = 0; round < 2; ++round) hash = (hash ^ hash >> 32 ^ number) * 0x9E3779B97F4A7C15;
  return static_cast<int>(hash >> 50);
}

}  // namespace

int32_t StandingOf(const Agent& agent) {
  return std::max(Standing(agent, agent.state.claim), agent.state.borrowed);
}

double Bearing(const State& state, const Intent& intent, double time_step) {
  // One who is already getting round on the left is not pulled back.
  const Vec2 velocity = state.velocity();
  const double leftward = Cross(velocity, intent.step) * time_step;
  if (leftward > 0.1 * SquaredLength(intent.step)) return 0;
  if (state.claim == 0) return 1.5 * state.frustration;
  // Bearing right for good could pin it in a corner.
  const bool other_way = static_cast<int>(state.stalled * intent.pace / (3 * kBeat)) % 2 != 0;
  return (other_way ? -0.25 : 0.7) * state.frustration;
}

void ReviseStanding(const Encounter& encounter, const Intent& intent, uint32_t number,
                    Agent& agent) {
  State& state = agent.state;
  int32_t loan = (encounter.bowed_to & kLoans) != 0 ? encounter.bowed_to - 1 : 0;
  if (encounter.buried) loan = std::max(loan, Standing(agent, kBuried));
  const bool shoved = loan > Standing(agent, state.claim);
  state.borrowed = shoved ? loan : 0;
  state.shove_x = shoved ? static_cast<float>(encounter.velocity.x) : 0;
  state.shove_y = shoved ? static_cast<float>(encounter.velocity.y) : 0;

  constexpr float kAtEase = 0.04F;
  if (state.frustration < kAtEase || state.resting()) {
    state.claim = 0;
    state.backing = 0;
    return;
  }
  const int beat = static_cast<int>(kBeat / intent.pace);
  if (state.stalled % beat != 0) return;
  // Discs can lock in a nook so that no shove moves them. Then some back off, for one beat.
  const bool locked =
      state.stalled >= kBeatsBeforeBacking * beat &&
      Length(agent.position - intent.start) < 0.02 * std::min(intent.stride, agent.radius);
  const int lot = Lot(agent, number) % 16;
  state.backing = locked && lot < std::ssize(kDirections) ? 1 + lot : 0;
  if (state.stalled == 0) return;
  if (!shoved && state.stalled / beat % kBeatsBeforeLots == 0) {
    state.claim = static_cast<int16_t>(kPresses + 1 + Lot(agent, number));
  } else if (state.claim <= kPresses) {
    // A little askew, so that traffic along either axis is told apart.
    const bool eastward = Dot(agent.goal - agent.position, {1, 0.1}) > 0;
    state.claim = eastward || encounter.beside_parked ? kPresses : kGivesWay;
  }
}

}  // namespace wayfarer::avoid
