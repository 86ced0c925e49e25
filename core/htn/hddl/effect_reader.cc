#include "core/htn/hddl/effect_reader.h"

#include <algorithm>

namespace wayfarer::htn::hddl {
namespace {

constexpr std::pair<std::string_view, Op> kAssignments[] = {
    {"assign", Op::kTerm},       {"increase", Op::kAdd},      {"decrease", Op::kSubtract},
    {"scale-up", Op::kMultiply}, {"scale-down", Op::kDivide},
};

// `effect` arrives with the quantifiers and conditions that enclose the form.
void ReadSimpleEffect(Scope& scope, Form form, Effect effect, Task& action) {
  const Form head = form.first();
  const auto* assignment =
      std::ranges::find_if(kAssignments, [&](const auto& entry) { return head.Is(entry.first); });
  if (assignment != std::end(kAssignments) && scope.HasOperands(form, 2)) {
    effect.kind = Effect::kAssign;
    effect.combine = assignment->second;
    effect.atom = scope.ReadFluent(head.next());
    effect.value = scope.ReadNumber(head.next().next());
  } else if (head.Is("not") && scope.HasOperands(form, 1)) {
    effect.kind = Effect::kRemove;
    effect.atom = scope.ReadRelation(head.next());
  } else {
    effect.atom = scope.ReadRelation(form);
  }
  effect.text = form.Text();
  action.simultaneous |= effect.kind == Effect::kAssign || effect.when || !effect.for_each.empty();
  action.effects.push_back(std::move(effect));
}

void ReadEffect(Scope& scope, Form form, const Effect& context, Task& action) {
  for (const Form& part : Conjuncts(form)) {
    const Form head = part.first();
    Effect inner = context;
    if (head.Is("forall") && scope.HasOperands(part, 2)) {
      const std::vector<uint32_t> slots = scope.OpenQuantifier(head.next());
      inner.for_each.insert(inner.for_each.end(), slots.begin(), slots.end());
      ReadEffect(scope, head.next().next(), inner, action);
      scope.CloseQuantifier(slots.size());
    } else if (head.Is("when") && scope.HasOperands(part, 2)) {
      if (context.when) scope.document().Fail(part, "'when' cannot be inside another 'when'");
      inner.when = std::make_shared<const Expression>(scope.ReadFormula(head.next()));
      ReadEffect(scope, head.next().next(), inner, action);
    } else {
      ReadSimpleEffect(scope, part, std::move(inner), action);
    }
  }
}

}  // namespace

void ReadEffects(Scope& scope, Form form, Task& action) {
  ReadEffect(scope, form, {}, action);
  std::ranges::stable_sort(action.effects, {}, &Effect::kind);
}

}  // namespace wayfarer::htn::hddl
