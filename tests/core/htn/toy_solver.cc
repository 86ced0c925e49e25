// Two brute-force planners for toy domains.
#include <algorithm>
#include <functional>
#include <map>

#include "tests/core/htn/toy_domain.h"

namespace wayfarer::htn::toy {
namespace {

constexpr int kUnbound = -1;
using Values = std::vector<int>;

struct ToyState {
  auto operator<=>(const ToyState&) const = default;  // NOLINT(modernize-use-nullptr)

  uint32_t facts = 0;
  int counter = 0;
};

Values Ground(const Terms& terms, const Values& values) {
  Values objects;
  for (const int term : terms) objects.push_back(term < 0 ? ~term : values[term]);
  return objects;
}

uint32_t BitOf(const Fact& fact, const Values& values) {
  int index = 0;
  for (const int object : Ground(fact.terms, values)) index = index * kObjects + object;
  return 1U << (fact.kind * 9 + index);
}

bool AllHold(const std::vector<Fact>& facts, const Values& values, ToyState state) {
  return std::ranges::all_of(facts, [&](const Fact& fact) {
    const Values objects = Ground(fact.terms, values);
    if (fact.kind == Fact::kSame) return fact.positive == (objects[0] == objects[1]);
    if (fact.kind == Fact::kCounterIsLow) return fact.positive == (state.counter < 2);
    if (fact.kind == Fact::kCounterIsHigh) return fact.positive == (state.counter > 0);
    return fact.positive == ((state.facts & BitOf(fact, values)) != 0);
  });
}

bool Fits(const std::vector<bool>& gems, const Values& values) {
  for (size_t i = 0; i < values.size(); ++i) {
    if (gems[i] && values[i] == 0) return false;
  }
  return true;
}

ToyState After(const Chore& action, const Values& values, ToyState state) {
  for (const Fact& fact : action.effects) state.facts &= fact.positive ? ~0U : ~BitOf(fact, values);
  for (const Fact& fact : action.effects) state.facts |= fact.positive ? BitOf(fact, values) : 0;
  state.counter += action.count;
  return state;
}

ToyState InitialState(const Puzzle& puzzle) { return After({.effects = puzzle.facts}, {}, {}); }

// Every way to bind the unbound variables among `terms`, in dictionary order.
std::vector<Values> Extensions(const Recipe& recipe, const Values& values, const Terms& terms) {
  for (int variable = 0; variable < std::ssize(values); ++variable) {
    if (values[variable] != kUnbound || std::ranges::count(terms, variable) == 0) continue;
    std::vector<Values> all;
    for (Values bound = values; ++bound[variable] < kObjects;) {
      for (const Values& extension : Extensions(recipe, bound, terms)) all.push_back(extension);
    }
    return all;
  }
  return Fits(recipe.gems, values) ? std::vector<Values>{values} : std::vector<Values>{};
}

std::vector<Values> Applicable(const Recipe& recipe, Values arguments, ToyState state) {
  arguments.resize(recipe.gems.size(), kUnbound);
  Terms terms;
  for (const Fact& fact : recipe.preconditions) {
    terms.insert(terms.end(), fact.terms.begin(), fact.terms.end());
  }
  std::vector<Values> all = Extensions(recipe, arguments, terms);
  std::erase_if(all, [&](auto& values) { return !AllHold(recipe.preconditions, values, state); });
  return all;
}

struct Backtracker {
  using Rest = std::function<bool(ToyState)>;

  bool DoSteps(const Recipe& recipe, size_t from, const Values& values, ToyState state,
               const Rest& rest) {
    if (from == recipe.steps.size()) return rest(state);
    const Step& step = recipe.steps[from];
    return std::ranges::any_of(Extensions(recipe, values, step.arguments), [&](auto& bound) {
      return DoTask(step.task, Ground(step.arguments, bound), state,
                    [&](ToyState next) { return DoSteps(recipe, from + 1, bound, next, rest); });
    });
  }

  bool DoTask(int id, const Values& arguments, ToyState state, const Rest& rest) {
    const Chore& task = puzzle.tasks[id];
    if (!Fits(task.gems, arguments) || !AllHold(task.preconditions, arguments, state)) return false;
    for (const Recipe& recipe : task.recipes) {
      for (const Values& values : Applicable(recipe, arguments, state)) {
        if (DoSteps(recipe, 0, values, state, rest)) return true;
      }
    }
    if (!task.recipes.empty()) return false;
    Step step{id};
    for (const int object : arguments) step.arguments.push_back(~object);
    plan.push_back(GameText(step));
    if (rest(After(task, arguments, state))) return true;
    plan.pop_back();
    return false;
  }

  const Puzzle& puzzle;
  std::vector<std::string> plan;
};

struct Tabulator {
  using Costs = std::map<ToyState, int>;

  static bool Lower(Costs& costs, ToyState state, int cost) {
    const auto [entry, is_new] = costs.emplace(state, cost);
    return std::exchange(entry->second, std::min(entry->second, cost)) > cost || is_new;
  }

  // What the steps can do according to the table so far. Asking adds rows to it.
  Costs DoSteps(const Recipe& recipe, const Values& values, ToyState start) {
    Terms terms;
    for (const Step& step : recipe.steps) {
      terms.insert(terms.end(), step.arguments.begin(), step.arguments.end());
    }
    Costs all;
    for (const Values& bound : Extensions(recipe, values, terms)) {
      Costs reached = {{start, 0}};
      for (const Step& step : recipe.steps) {
        for (const auto& [state, cost] : std::exchange(reached, {})) {
          const auto [row, is_new] =
              table.try_emplace({step.task, Ground(step.arguments, bound), state});
          changed |= is_new;
          for (const auto& [end, more] : row->second) Lower(reached, end, cost + more);
        }
      }
      for (const auto& [end, cost] : reached) Lower(all, end, cost);
    }
    return all;
  }

  void Sweep() {
    for (auto& [key, costs] : table) {
      const auto& [id, arguments, state] = key;
      const Chore& task = puzzle.tasks[id];
      if (!Fits(task.gems, arguments) || !AllHold(task.preconditions, arguments, state)) continue;
      if (task.recipes.empty()) changed |= Lower(costs, After(task, arguments, state), task.cost);
      for (const Recipe& recipe : task.recipes) {
        for (const Values& values : Applicable(recipe, arguments, state)) {
          for (const auto& [end, cost] : DoSteps(recipe, values, state)) {
            changed |= Lower(costs, end, cost);
          }
        }
      }
    }
  }

  const Puzzle& puzzle;
  std::map<std::tuple<int, Values, ToyState>, Costs> table;
  bool changed = true;
};

}  // namespace

std::optional<std::vector<std::string>> FirstPlan(const Puzzle& puzzle) {
  Backtracker backtracker{puzzle};
  const auto meets_goal = [&](ToyState state) { return AllHold(puzzle.goal, {}, state); };
  if (!backtracker.DoSteps({.steps = puzzle.steps}, 0, {}, InitialState(puzzle), meets_goal)) {
    return std::nullopt;
  }
  return backtracker.plan;
}

std::optional<int> LeastCost(const Puzzle& puzzle) {
  Tabulator tabulator{puzzle};
  Tabulator::Costs ends;
  while (std::exchange(tabulator.changed, false)) {
    tabulator.Sweep();
    ends = tabulator.DoSteps({.steps = puzzle.steps}, {}, InitialState(puzzle));
  }
  std::optional<int> least;
  for (const auto& [state, cost] : ends) {
    if (AllHold(puzzle.goal, {}, state)) least = std::min(least.value_or(cost), cost);
  }
  return least;
}

}  // namespace wayfarer::htn::toy
