// Random domains that are small enough to solve by brute force, in both notations.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/htn/game/spec.h"

namespace wayfarer::htn::toy {

// The objects are o0 to o2, all Things; o1 and o2 are also Gems.
inline constexpr int kObjects = 3;

// Variable i is the term i, and object i is the term ~i.
using Terms = std::vector<int>;

struct Fact {
  // kFlag, kMarked and kLinked take as many terms as their number. The counter is from 0 to 2.
  enum Kind { kFlag, kMarked, kLinked, kSame, kCounterIsLow, kCounterIsHigh };

  Kind kind = kFlag;
  Terms terms;
  bool positive = true;
};

struct Step {
  int task = 0;
  Terms arguments;
};

struct Recipe {
  std::vector<bool> gems;  // For each variable, the task's first: whether it must be a Gem.
  std::vector<Fact> preconditions;
  std::vector<Step> steps;
};

// An action if it has no recipes.
struct Chore {
  std::vector<bool> gems;
  std::vector<Fact> preconditions;
  std::vector<Recipe> recipes;
  std::vector<Fact> effects;
  int count = 0;  // Added to the counter.
  int cost = 0;
};

struct Puzzle {
  // Without `recursive`, a task uses only tasks before it.
  static Puzzle Generate(uint32_t seed, bool recursive);

  DomainSpec Spec() const;
  std::string HddlDomain() const;
  std::string HddlProblem() const;

  std::vector<Chore> tasks;
  std::vector<Fact> facts;
  std::vector<Step> steps;
  std::vector<Fact> goal;
};

// In the game front end's notation.
std::string GameText(const Step& step);
std::string GameText(const Fact& fact);

// The first plan in the author's order, by plain backtracking. The puzzle must not be recursive.
std::optional<std::vector<std::string>> FirstPlan(const Puzzle& puzzle);
// The cost of the cheapest plan, by tabulating what every task can do from every state.
std::optional<int> LeastCost(const Puzzle& puzzle);

}  // namespace wayfarer::htn::toy
