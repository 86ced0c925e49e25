#include "tests/core/htn/toy_domain.h"

#include <random>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"

namespace wayfarer::htn::toy {
namespace {

constexpr const char* kRelationNames[] = {"Flag", "Marked", "Linked"};

class Dice {
 public:
  explicit Dice(uint32_t seed) : random_(seed) {}

  int Below(size_t bound) { return static_cast<int>(random_() % bound); }

  std::vector<bool> Gems(int count) {
    std::vector<bool> gems;
    while (count-- > 0) gems.push_back(Below(4) == 0);
    return gems;
  }
  int Term(size_t variables, bool gem) {
    if (variables > 0 && Below(4) > 0) return Below(variables);
    return gem ? ~(1 + Below(kObjects - 1)) : ~Below(kObjects);
  }
  std::vector<Fact> Facts(int count, size_t variables, int kinds) {
    std::vector<Fact> facts(count);
    for (Fact& fact : facts) {
      fact.kind = static_cast<Fact::Kind>(Below(kinds));
      const int arity = fact.kind == Fact::kSame ? 2 : fact.kind > Fact::kSame ? 0 : fact.kind;
      for (int i = 0; i < arity; ++i) fact.terms.push_back(Term(variables, false));
      fact.positive = Below(5) < 3;
    }
    return facts;
  }
  std::vector<Step> Steps(int count, const std::vector<Chore>& tasks, int from, int to,
                          size_t variables) {
    std::vector<Step> steps(count);
    for (Step& step : steps) {
      step.task = from + Below(to - from);
      for (const bool gem : tasks[step.task].gems) step.arguments.push_back(Term(variables, gem));
    }
    return steps;
  }

 private:
  std::mt19937 random_;
};

std::string TermsText(const Terms& terms, const char* separator, const char* variable) {
  return absl::StrJoin(terms, separator, [&](std::string* out, int term) {
    absl::StrAppend(out, term < 0 ? "o" : variable, term < 0 ? ~term : term);
  });
}

std::string HddlText(const Step& step) {
  return absl::StrCat("(T", step.task, " ", TermsText(step.arguments, " ", "?v"), ")");
}

std::string HddlText(const Fact& fact) {
  const std::string terms = TermsText(fact.terms, " ", "?v");
  const std::string text = fact.kind == Fact::kCounterIsLow    ? "(< (counter) 2)"
                           : fact.kind == Fact::kCounterIsHigh ? "(> (counter) 0)"
                           : fact.kind == Fact::kSame
                               ? absl::StrCat("(= ", terms, ")")
                               : absl::StrCat("(", kRelationNames[fact.kind], " ", terms, ")");
  return fact.positive ? text : absl::StrCat("(not ", text, ")");
}

template <typename Item>
std::string HddlText(const std::vector<Item>& items) {
  return absl::StrJoin(items, " ", [](std::string* out, auto& item) { *out += HddlText(item); });
}

std::string HddlParameters(const std::vector<bool>& gems) {
  std::string text = " :parameters (";
  for (size_t i = 0; i < gems.size(); ++i) {
    absl::StrAppend(&text, " ?v", i, gems[i] ? " - Gem" : " - Thing");
  }
  return text + ")";
}

template <typename Item>
std::vector<std::string> GameTexts(const std::vector<Item>& items) {
  std::vector<std::string> texts(items.size());
  for (size_t i = 0; i < items.size(); ++i) texts[i] = GameText(items[i]);
  return texts;
}

std::vector<ParameterSpec> GameParameters(const std::vector<bool>& gems) {
  std::vector<ParameterSpec> parameters(gems.size());
  for (size_t i = 0; i < gems.size(); ++i) {
    parameters[i] = {absl::StrCat("v", i), gems[i] ? "Gem" : "Thing"};
  }
  return parameters;
}

}  // namespace

Puzzle Puzzle::Generate(uint32_t seed, bool recursive) {
  constexpr int kActions = 4;
  constexpr int kTasks = 7;
  Dice dice(seed);
  Puzzle puzzle;
  puzzle.tasks.resize(kTasks);
  for (Chore& task : puzzle.tasks) task.gems = dice.Gems(dice.Below(3));
  for (int id = 0; id < kTasks; ++id) {
    Chore& task = puzzle.tasks[id];
    task.preconditions = dice.Facts(dice.Below(id < kActions ? 2 : 5) == 1, task.gems.size(), 6);
    if (id < kActions) {
      task.effects = dice.Facts(dice.Below(3), task.gems.size(), recursive ? 2 : 3);
      task.cost = dice.Below(4);
      task.count = dice.Below(3) == 0 ? 2 * dice.Below(2) - 1 : 0;
      if (task.count == 0) continue;
      task.preconditions.push_back({task.count > 0 ? Fact::kCounterIsLow : Fact::kCounterIsHigh});
      continue;
    }
    task.recipes.resize(1 + dice.Below(3));
    for (Recipe& recipe : task.recipes) {
      recipe.gems = dice.Gems(task.gems.size() + dice.Below(3));
      for (size_t i = 0; i < task.gems.size(); ++i) {
        recipe.gems[i] = task.gems[i] || dice.Below(8) == 0;
      }
      recipe.preconditions = dice.Facts(dice.Below(3), recipe.gems.size(), 6);
      recipe.steps =
          dice.Steps(dice.Below(4), puzzle.tasks, 0, recursive ? kTasks : id, recipe.gems.size());
    }
  }
  puzzle.facts = dice.Facts(10, 0, 3);
  std::erase_if(puzzle.facts, [](const Fact& fact) { return !fact.positive; });
  puzzle.steps = dice.Steps(1 + dice.Below(2), puzzle.tasks, kActions, kTasks, 0);
  puzzle.goal = dice.Facts(dice.Below(3), 0, 2);
  if (dice.Below(4) == 0) puzzle.goal.push_back({Fact::kCounterIsHigh});
  return puzzle;
}

std::string GameText(const Step& step) {
  return absl::StrCat("T", step.task, "(", TermsText(step.arguments, ", ", "v"), ")");
}

std::string GameText(const Fact& fact) {
  const char* sign = fact.positive ? "" : "not ";
  if (fact.kind == Fact::kCounterIsLow) return absl::StrCat(sign, "o0.counter < 2");
  if (fact.kind == Fact::kCounterIsHigh) return absl::StrCat(sign, "o0.counter > 0");
  if (fact.kind == Fact::kSame) return sign + TermsText(fact.terms, " == ", "v");
  return absl::StrCat(sign, kRelationNames[fact.kind], "(", TermsText(fact.terms, ", ", "v"), ")");
}

DomainSpec Puzzle::Spec() const {
  DomainSpec spec{{{"Thing", "", {"counter"}}, {"Gem", "Thing"}},
                  {"Flag", "Marked(Thing)", "Linked(Thing, Thing)"},
                  {{"o0", "Thing"}, {"o1", "Gem"}, {"o2", "Gem"}}};
  for (size_t id = 0; id < tasks.size(); ++id) {
    const Chore& task = tasks[id];
    const std::string name = absl::StrCat("T", id);
    if (task.recipes.empty()) {
      ActionSpec action{name, GameParameters(task.gems), GameTexts(task.preconditions)};
      for (const Fact& effect : task.effects) {
        (effect.positive ? action.add : action.remove)
            .push_back(GameText(Fact{effect.kind, effect.terms}));
      }
      action.assign = {absl::StrCat("o0.counter += ", task.count)};
      action.cost = absl::StrCat(task.cost);
      spec.actions.push_back(action);
      continue;
    }
    spec.tasks.push_back({name, GameParameters(task.gems), GameTexts(task.preconditions)});
    for (const Recipe& recipe : task.recipes) {
      std::vector<MethodSpec>& methods = spec.tasks.back().methods;
      methods.push_back({absl::StrCat("M", methods.size()),
                         GameParameters(recipe.gems),
                         {},
                         GameTexts(recipe.preconditions),
                         GameTexts(recipe.steps)});
    }
  }
  return spec;
}

std::string Puzzle::HddlDomain() const {
  std::string text =
      R"((define (domain toy) (:types Gem - Thing) (:constants o0 - Thing o1 o2 - Gem)
      (:predicates (Flag) (Marked ?a - Thing) (Linked ?a ?b - Thing))
      (:functions (counter) (total-cost) - number))";
  int methods = 0;
  for (int id = 0; id < std::ssize(tasks); ++id) {
    const Chore& task = tasks[id];
    absl::StrAppend(&text, task.recipes.empty() ? "\n(:action T" : "\n(:task T", id,
                    HddlParameters(task.gems), " :precondition (and ", HddlText(task.preconditions),
                    ")");
    if (task.recipes.empty()) {
      absl::StrAppend(&text, " :effect (and ", HddlText(task.effects), " (increase (counter) ",
                      task.count, ") (increase (total-cost) ", task.cost, "))");
    }
    text += ")";
    Step head{id};
    while (head.arguments.size() < task.gems.size()) {
      head.arguments.push_back(head.arguments.size());
    }
    for (const Recipe& recipe : task.recipes) {
      absl::StrAppend(&text, "\n(:method M", methods++, HddlParameters(recipe.gems), " :task ",
                      HddlText(head), " :precondition (and ", HddlText(recipe.preconditions),
                      ") :ordered-subtasks (and ", HddlText(recipe.steps), "))");
    }
  }
  return text + ")";
}

std::string Puzzle::HddlProblem() const {
  return absl::StrCat("(define (problem p) (:domain toy) (:htn :ordered-subtasks (and ",
                      HddlText(steps), ")) (:init (= (counter) 0) ", HddlText(facts),
                      ") (:goal (and ", HddlText(goal), ")))");
}

}  // namespace wayfarer::htn::toy
