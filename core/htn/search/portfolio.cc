#include "core/htn/search/portfolio.h"

#include <algorithm>
#include <iterator>

namespace wayfarer::htn {
namespace {

struct Entry {
  int share;  // Of a round's steps.
  Tactic tactic;
};

constexpr Tactic::Weights kDive = {.goals = 2, .landmarks = 2, .endings = 1};

constexpr Entry kEntries[] = {
    // Most domains are written to be searched depth-first, given the right order of methods.
    {4, {Tactic::kSmallestFirst, false, kDive}},
    {2, {Tactic::kDeclared, false, kDive}},
    {1, {Tactic::kLargestFirst, false, kDive}},
    // For tasks that wander until something holds: keep to new ground, and to a first result.
    {1, {Tactic::kRandom, true, {.goals = 2, .landmarks = 2, .staleness = 1, .endings = 20}}},
    {1,
     {Tactic::kSmallestFirst, false, {.work_left = 1, .goals = 10, .staleness = 1, .endings = 20}}},
    // For short plans among very many: breadth first, but for what brings the goal nearer.
    {1,
     {Tactic::kSmallestFirst, false, {.depth = 3, .changes = 3, .landmarks = 5, .staleness = 1}}},
    // For hierarchies that allow nearly anything: let failed conditions say what to do.
    {1,
     {Tactic::kSmallestFirst,
      false,
      {.work_left = 2, .changes = 3, .landmarks = 20, .wishes = 10}}},
    {1, {Tactic::kRandom, true, {.work_left = 1, .goals = 2, .wishes = 5, .staleness = 5}}},
};

// Each round ends with a few tactics drawn at random, for domains that none of the above suits.
constexpr size_t kDrawnPerRound = 4;
constexpr size_t kTurnsPerRound = std::size(kEntries) + kDrawnPerRound;

Tactic Draw(uint64_t seed) {
  const auto any_of = [&](std::initializer_list<float> values) {
    seed = Seed(seed);
    return values.begin()[seed % values.size()];
  };
  return {static_cast<Tactic::Order>(any_of({0, 1, 2, 3, 3})),
          any_of({0, 1, 1}) != 0,
          {.depth = any_of({0, 0, 1, 3}),
           .work_left = any_of({0, 1, 2, 5}),
           .changes = any_of({0, 0, 1, 3}),
           .goals = any_of({0, 2, 10}),
           .landmarks = any_of({5, 20}),
           .wishes = any_of({0, 0, 2, 10}),
           .staleness = any_of({0, 1, 5}),
           .endings = any_of({0, 1, 20})}};
}

}  // namespace

Tactic Portfolio::Next() {
  constexpr int64_t kFirstPatience = 4096;
  const uint32_t round = turn_ / kTurnsPerRound;
  const uint32_t place = turn_++ % kTurnsPerRound;
  const Entry entry = place < std::size(kEntries) ? kEntries[place] : Entry{1, Draw(turn_)};
  Tactic tactic = entry.tactic;
  tactic.seed = turn_;
  tactic.patience = entry.share * kFirstPatience << 2 * std::min(round, 20U);
  return tactic;
}

}  // namespace wayfarer::htn
