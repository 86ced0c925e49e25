// The half of the Scheduler that decides what a routine must test.
#include <algorithm>

#include "core/htn/compile/schedule.h"

namespace wayfarer::htn {

void Scheduler::CollectTests() {
  const Domain& domain = analysis_.domain();
  const uint32_t end = method_->subtasks.size();
  const uint32_t arity = task_ == kNone ? 0 : domain.tasks[task_].arity;
  for (uint32_t slot = 0; slot < slots_.size(); ++slot) {
    const TypeId type = method_->variables[slot].type;
    slots_[slot].bound = slot < arity || method_->variables[slot].quantified;
    if (slot < arity) {
      AddTypeTest(Term::Slot(slot), domain.tasks[task_].variables[slot].type, type, 0);
    }
  }
  for (const Condition& condition : method_->preconditions) {
    AddTest(condition.test, &condition, 0, 0);
  }
  for (const Condition& goal : method_->goal) AddTest(goal.test, &goal, end, end);
  for (uint32_t stage = 0; stage < end; ++stage) {
    const Subtask& subtask = method_->subtasks[stage];
    for (size_t i = 0; i < subtask.arguments.size(); ++i) {
      const Term argument = subtask.arguments[i];
      if (!argument.is_variable()) continue;
      Slot& slot = slots_[argument.slot];
      slot.passed = true;
      slot.due = std::min(slot.due, stage);
      slot.last_read = std::max(slot.last_read, stage);
      AddTypeTest(argument, method_->variables[argument.slot].type,
                  domain.tasks[subtask.task].variables[i].type, stage);
    }
  }
  if (style_ == Style::kAsWritten) return;
  for (Requirement& requirement : analysis_.Requirements(*method_, world_, allowance_)) {
    AddRequirement(std::move(requirement));
  }
}

void Scheduler::AddTest(Expression condition, const Condition* source, uint32_t first,
                        uint32_t last) {
  Pending pending{first, last};
  condition.ForEachPart([&](const Expression& part) {
    for (const Term& term : part.terms) {
      if (!term.is_variable()) continue;
      Slot& slot = slots_[term.slot];
      if (!slot.tests.empty() && slot.tests.back() == pending_.size()) continue;
      slot.tests.push_back(pending_.size());
      slot.due = std::min(slot.due, last);
      slot.last_read = std::max(slot.last_read, last);
      pending.unbound += slot.bound ? 0 : 1;
    }
  });
  pending_.push_back(std::move(pending));
  routine_.tests.push_back({std::move(condition), source});
}

void Scheduler::AddTypeTest(Term term, TypeId given, TypeId needed, uint32_t last) {
  if (analysis_.domain().types.IsA(given, needed)) return;
  AddTest({Op::kIsA, needed, {term}, {}}, nullptr, 0, last);
}

void Scheduler::AddRequirement(Requirement requirement) {
  Expression condition = requirement.literal.ToExpression();
  // Only the latest tests are searched for a twin: in a huge network, a repeat costs less.
  constexpr size_t kMostCompared = 64;
  size_t twin = pending_.size() - std::min(pending_.size(), kMostCompared);
  for (; twin < pending_.size(); ++twin) {
    if (pending_[twin].first == requirement.first && routine_.tests[twin].condition == condition) {
      break;
    }
  }
  if (twin == pending_.size()) {
    AddTest(std::move(condition), requirement.literal.source, requirement.first, requirement.last);
  }
  Pending& pending = pending_[twin];
  pending.last = std::max(pending.last, requirement.last);
  const Literal& literal = requirement.literal;
  if (literal.op == Op::kAtom && analysis_.footprints().IsDynamic(literal.id)) {
    pending.literal = std::move(requirement.literal);
  }
}

void Scheduler::AddCommitments(Instruction& call) const {
  constexpr size_t kSubtasksAhead = 4;
  constexpr size_t kMostCommitments = 16;
  const auto later = std::span(method_->subtasks).subspan(stage_ + 1);
  const auto is_known = [&](Term term) { return !term.is_variable() || slots_[term.slot].bound; };
  for (const Subtask& subtask : later.first(std::min(later.size(), kSubtasksAhead))) {
    for (const Effect& effect : analysis_.domain().tasks[subtask.task].effects) {
      if (call.commitments.size() == kMostCommitments) return;
      if (effect.kind == Effect::kAssign || effect.when || !effect.for_each.empty()) continue;
      const Literal literal =
          Literal{Op::kAtom, effect.atom.id, effect.kind == Effect::kAdd, effect.atom.terms}
              .WithArguments(subtask.arguments);
      if (std::ranges::all_of(literal.terms, is_known)) {
        call.commitments.push_back(literal.ToExpression());
      }
    }
  }
}

void Scheduler::AddDueGoals() {
  std::vector<Instruction*> steps;
  for (Instruction& instruction : routine_.code) {
    if (instruction.callee != nullptr) steps.push_back(&instruction);
  }
  for (const Condition& goal : method_->goal) {
    const std::optional<Literal> literal = Literal::From(goal);
    if (!literal || literal->op != Op::kAtom) continue;
    if (std::ranges::any_of(literal->terms, &Term::is_variable)) continue;
    for (size_t stage = steps.size(); stage-- > 0 && allowance_.Take(1);) {
      if (analysis_.footprints().MayMake(literal->positive, *literal, *method_,
                                         method_->subtasks[stage], world_,
                                         allowance_) == Footprints::kOnPurpose) {
        steps[stage]->due_goals.push_back(goal.test);
        break;
      }
    }
  }
}

}  // namespace wayfarer::htn
