#include "core/htn/search/landmarks.h"

#include <algorithm>
#include <optional>

namespace wayfarer::htn {
namespace {

// The facts that an action needs if this effect of it is to add the fact, as far as that fixes
// their arguments. Nothing if it cannot add the fact.
std::optional<std::vector<AtomId>> NeedsToAdd(World& world, AtomId fact, const Task& action,
                                              const Effect& effect) {
  std::vector<Value> frame(action.variables.size(), kUndefined);
  for (uint32_t i = 0; i < effect.atom.terms.size(); ++i) {
    const Term term = effect.atom.terms[i];
    const Value object = world.ArgumentOf(fact, i);
    if (term.is_variable() && !IsDefined(frame[term.slot])) {
      if (!world.IsA(object, action.variables[term.slot].type)) return std::nullopt;
      frame[term.slot] = object;
    }
    if (term.In(frame.data()) != object) return std::nullopt;
  }
  std::vector<AtomId> needs;
  for (const Condition& precondition : action.preconditions) {
    const Expression& atom = precondition.test;
    const auto is_fixed = [&](Term term) { return IsDefined(term.In(frame.data())); };
    if (atom.op == Op::kAtom && std::ranges::all_of(atom.terms, is_fixed)) {
      needs.push_back(world.Intern(atom.id, atom.terms, frame.data()));
    }
  }
  return needs;
}

std::vector<AtomId> CommonNeeds(World& world, AtomId fact) {
  std::optional<std::vector<AtomId>> common;
  for (const Task& action : world.domain().tasks) {
    for (const Effect& effect : action.effects) {
      if (effect.kind != Effect::kAdd || effect.atom.id != world.SymbolOf(fact)) continue;
      const auto needs = NeedsToAdd(world, fact, action, effect);
      if (!needs) continue;
      if (!common) common = needs;
      std::erase_if(*common, [&](AtomId need) { return std::ranges::count(*needs, need) == 0; });
    }
  }
  return common.value_or(std::vector<AtomId>());
}

}  // namespace

std::vector<AtomId> FindLandmarks(World& world, std::vector<AtomId> goals, size_t limit) {
  std::erase_if(goals, [&](AtomId goal) { return world.IsSet(goal); });
  if (goals.size() > limit) return {};
  std::vector<AtomId> facts = goals;
  for (size_t next = 0; next < facts.size(); ++next) {
    for (const AtomId need : CommonNeeds(world, facts[next])) {
      const bool is_new = !world.IsSet(need) && std::ranges::count(facts, need) == 0;
      if (is_new && facts.size() < goals.size() + limit) facts.push_back(need);
    }
  }
  return {facts.begin() + goals.size(), facts.end()};
}

}  // namespace wayfarer::htn
