#include "core/htn/hddl/total_cost.h"

#include <utility>

namespace wayfarer::htn::hddl {
namespace {

bool IsCharge(const Effect& effect, SymbolId total) {
  return effect.atom.id == total && effect.combine == Op::kAdd && !effect.when &&
         effect.for_each.empty();
}

bool IsOnlyCharged(const Domain& domain, SymbolId total) {
  bool used = false;
  const auto note = [&](const Expression& part) {
    used |= part.op == Op::kAtom && part.id == total;
  };
  for (const Task& task : domain.tasks) {
    for (const Condition& condition : task.preconditions) condition.test.ForEachPart(note);
    for (const Method& method : task.methods) {
      for (const Condition& condition : method.preconditions) condition.test.ForEachPart(note);
    }
    const Expression* last_when = nullptr;  // A run of effects may share a large one.
    for (const Effect& effect : task.effects) {
      if (!IsCharge(effect, total)) note(effect.atom);
      if (effect.when && effect.when.get() != std::exchange(last_when, effect.when.get())) {
        effect.when->ForEachPart(note);
      }
      effect.value.ForEachPart(note);
    }
  }
  return !used;
}

}  // namespace

void ChargeTotalCost(Domain& domain) {
  const SymbolId total = domain.FindFluent(kTotalCost);
  if (total == kNone) return;
  const bool only_charged = IsOnlyCharged(domain, total);
  for (Task& task : domain.tasks) {
    std::vector<Expression> charges;
    task.cost.text.clear();
    for (const Effect& effect : task.effects) {
      if (!IsCharge(effect, total)) continue;
      charges.push_back(effect.value);
      task.cost.text += (charges.size() > 1 ? " " : "") + effect.text;
    }
    task.cost.test =
        charges.empty() ? Expression::Of(Term::Constant(0)) : Expression::Fold(Op::kAdd, charges);
    if (only_charged) {
      std::erase_if(task.effects, [&](const Effect& effect) { return IsCharge(effect, total); });
    }
  }
}

}  // namespace wayfarer::htn::hddl
