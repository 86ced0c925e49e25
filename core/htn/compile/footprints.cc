#include "core/htn/compile/footprints.h"

#include <algorithm>

namespace wayfarer::htn {

Footprints::Footprints(const Domain& domain, const std::vector<Component>& components)
    : domain_(domain), patterns_(domain.tasks.size()), dynamic_(domain.symbols.size()) {
  for (const Task& task : domain.tasks) {
    for (const Effect& effect : task.effects) dynamic_[effect.atom.id] = true;
  }
  Allowance allowance;
  for (const Component& component : components) {
    for (bool grew = true; grew && complete_;) {
      grew = false;
      for (const TaskId task : component.tasks) {
        const size_t before = patterns_[task].size();
        Summarize(task, allowance);
        grew |= component.recursive && patterns_[task].size() > before;
      }
    }
  }
}

Footprints::Argument Footprints::Generalize(Term term, TypeId type,
                                            const std::vector<Variable>& variables,
                                            uint32_t arity) const {
  if (!term.is_variable()) return {term, kObjectType};
  const TypeId declared = variables[term.slot].type;
  return {Term::Slot(term.slot < arity ? term.slot : Argument::kAny),
          domain_.types.IsA(declared, type) ? declared : type};
}

void Footprints::Summarize(TaskId id, Allowance& allowance) {
  constexpr size_t kWorkOfAPattern = 16;
  const Task& task = domain_.tasks[id];
  std::vector<Pattern>& known = patterns_[id];
  Pattern pattern;
  const auto add = [&] {
    const auto place = std::lower_bound(known.begin(), known.end(), pattern);
    if (place != known.end() && *place == pattern) return;
    complete_ &= allowance.Take(known.end() - place);
    if (complete_) known.insert(place, pattern);
  };
  for (const Effect& effect : task.effects) {
    if (effect.kind == Effect::kAssign) continue;
    pattern = {effect.atom.id, effect.kind == Effect::kAdd};
    for (const Term& term : effect.atom.terms) {
      pattern.arguments.push_back(Generalize(term, kObjectType, task.variables, task.arity));
    }
    add();
  }
  for (const Method& method : task.methods) {
    for (const Subtask& subtask : method.subtasks) {
      // By index, because a task that is its own subtask adds to the list being read. A pattern
      // that this skips is read in the next round.
      for (size_t i = 0; i < patterns_[subtask.task].size() && complete_; ++i) {
        complete_ &= allowance.Take(kWorkOfAPattern);
        pattern = patterns_[subtask.task][i];
        for (Argument& argument : pattern.arguments) {
          if (argument.term.slot >= Argument::kAny) continue;
          argument = Generalize(subtask.arguments[argument.term.slot], argument.type,
                                method.variables, task.arity);
        }
        add();
      }
    }
  }
}

Footprints::Prospect Footprints::MayMake(bool truth, const Literal& literal, const Method& method,
                                         const Subtask& subtask, const World& world,
                                         Allowance& allowance) const {
  if (!complete_ || !allowance.Take(4)) return kInPassing;
  const auto may_be = [&](Term term, TypeId type) {
    return term.is_variable() ? domain_.types.Overlap(method.variables[term.slot].type, type)
                              : world.IsA(term.constant, type);
  };
  const auto may_match = [&](Term term, const Argument& argument) {
    if (!may_be(term, argument.type)) return false;
    if (argument.term.slot == Argument::kAny) return true;
    const Term other =
        argument.term.is_variable() ? subtask.arguments[argument.term.slot] : argument.term;
    if (other.is_variable()) return may_be(term, method.variables[other.slot].type);
    return term.is_variable() ? may_be(other, method.variables[term.slot].type) : term == other;
  };
  const std::vector<Pattern>& patterns = patterns_[subtask.task];
  const auto is_passed = [](const Argument& argument) {
    return argument.term.slot < Argument::kAny;
  };
  Prospect prospect = kNever;
  auto pattern = std::lower_bound(patterns.begin(), patterns.end(), Pattern{literal.id, truth});
  for (; pattern != patterns.end() && pattern->symbol == literal.id && pattern->truth == truth;
       ++pattern) {
    if (!allowance.Take(1)) return kInPassing;
    if (!std::ranges::equal(literal.terms, pattern->arguments, may_match)) continue;
    if (!pattern->arguments.empty() && is_passed(pattern->arguments[0])) return kOnPurpose;
    prospect = kInPassing;
  }
  return prospect;
}

}  // namespace wayfarer::htn
