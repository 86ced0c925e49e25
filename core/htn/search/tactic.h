#pragma once

#include <cstdint>

#include "core/htn/compile/routine.h"

namespace wayfarer::htn {

// The order in which one run of the search tries things. A tactic only ever postpones a branch, so
// a run that empties its agenda has shown that there is no plan, whatever its tactic.
struct Tactic {
  enum Order : uint8_t { kDeclared, kSmallestFirst, kLargestFirst, kRandom };

  // A branch's priority is the sum of these weights, each times what it names. Lowest goes first.
  // With all of them zero the search is depth-first.
  struct Weights {
    float depth = 0;      // Its depth in the decomposition tree.
    float work_left = 0;  // The fewest tasks that its pending tasks decompose into.
    float changes = 0;    // Its actions that changed the state.
    float goals = 0;      // The facts of the goal that are false.
    float landmarks = 0;  // The facts that every plan passes through and it has not reached.
    float wishes = 0;     // Negated: the facts it has added that some branch failed for lack of.
    float staleness = 0;  // Its latest run of states that added no fact for the first time.
    float endings = 0;    // The logarithm of how many endings its call has already found.
    float overdue = 50;   // The facts of the goal that were false when it finished their tasks.
    float dooms = 1000;   // The facts it has undone that it needs and cannot get back.
  };

  Order methods = kDeclared;
  bool shuffle_values = false;
  Weights weights;
  uint64_t seed = 0;
  // The run gives up after this many steps, plus twice those it took to get as far as it has.
  int64_t patience = INT64_MAX;

  // Either of these turns the weights off.
  Style style = Style::kLookAhead;
  bool by_cost = false;  // Cheapest first, so that the first plan found is a cheapest one.
};

}  // namespace wayfarer::htn
