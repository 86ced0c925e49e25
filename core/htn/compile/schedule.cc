#include "core/htn/compile/schedule.h"

#include <algorithm>

namespace wayfarer::htn {

Routine Scheduler::Schedule(TaskId task, const Method& method) {
  task_ = task;
  method_ = &method;
  routine_ = {&method};
  pending_.clear();
  standing_.clear();
  slots_.assign(method.variables.size(), {});
  CollectTests();

  std::vector<std::vector<uint32_t>> opening(method.subtasks.size() + 1);
  for (uint32_t test = 0; test < pending_.size(); ++test) {
    opening[pending_[test].first].push_back(test);
  }
  for (stage_ = 0; stage_ < opening.size(); ++stage_) {
    for (const uint32_t test : opening[stage_]) {
      if (pending_[test].unbound == 0) EmitTest(test);
    }
    BindDueVariables();
    if (stage_ < method.subtasks.size()) EmitSubtask();
  }
  Finish();
  return std::move(routine_);
}

// A variable is bound as late as possible, so that earlier subtasks are not redone for each value.
void Scheduler::BindDueVariables() {
  std::vector<uint32_t> due;
  for (uint32_t slot = 0; slot < slots_.size(); ++slot) {
    const uint32_t stage = slots_[slot].due == kNone ? 0 : slots_[slot].due;
    if (!slots_[slot].bound && stage == stage_) due.push_back(slot);
  }
  while (!due.empty()) {
    const auto chosen = due.begin() + ChooseVariable(due);
    EmitBinding(*chosen);
    due.erase(chosen);
  }
}

size_t Scheduler::ChooseVariable(const std::vector<uint32_t>& slots) const {
  size_t best = 0;
  int least = INT32_MAX;
  for (size_t i = 0; i < slots.size(); ++i) {
    if (Definition(slots[i]) != nullptr) return i;
    const Variable& variable = method_->variables[slots[i]];
    if (IsNumeric(variable.type) && !variable.range) continue;
    const int looseness = style_ == Style::kAsWritten ? 0 : Looseness(slots[i]);
    if (looseness < least) {
      least = looseness;
      best = i;
    }
  }
  return best;
}

// The other side of a test `variable == ...`, if that can be evaluated by now.
const Expression* Scheduler::Definition(uint32_t slot) const {
  for (const uint32_t test : slots_[slot].tests) {
    const Expression& condition = routine_.tests[test].condition;
    if (condition.op != Op::kEqual || pending_[test].unbound != 1) continue;
    if (pending_[test].first > stage_) continue;
    for (const int side : {0, 1}) {
      const Expression& variable = condition.operands[side];
      if (variable.op != Op::kTerm || variable.terms[0].slot != slot) continue;
      bool circular = false;
      condition.operands[1 - side].ForEachPart([&](const Expression& part) {
        circular |= std::ranges::count(part.terms, slot, &Term::slot) > 0;
      });
      if (!circular) return &condition.operands[1 - side];
    }
  }
  return nullptr;
}

std::vector<Generator> Scheduler::Generators(uint32_t slot) const {
  std::vector<Generator> generators;
  for (const uint32_t test : slots_[slot].tests) {
    const Expression& atom = routine_.tests[test].condition;
    if (atom.op != Op::kAtom || pending_[test].first > stage_) continue;
    Generator& generator = generators.emplace_back(Generator{&routine_.tests[test]});
    for (uint32_t position = 0; position < atom.terms.size(); ++position) {
      const Term term = atom.terms[position];
      if (term.slot == slot) generator.position = position;
      if (!term.is_variable() || slots_[term.slot].bound) generator.known.push_back(position);
    }
  }
  return generators;
}

// Ranks a variable by how many values it is likely to have. Relations narrow it most when they tie
// it to known objects, and changing relations (where something is) hold of less than fixed ones.
int Scheduler::Looseness(uint32_t slot) const {
  constexpr int kUnconstrained = 100;
  int least = kUnconstrained;
  for (const Generator& generator : Generators(slot)) {
    const Expression& atom = generator.test->condition;
    const bool tied = std::ranges::any_of(
        generator.known, [&](uint32_t position) { return atom.terms[position].is_variable(); });
    const int open = atom.terms.size() - generator.known.size();
    least = std::min(least, (tied ? 0 : 8) + (analysis_.footprints().IsDynamic(atom.id) ? 0 : 2) +
                                std::min(open, 4));
  }
  return least;
}

void Scheduler::EmitBinding(uint32_t slot) {
  const Expression* definition = Definition(slot);
  Instruction& binding = Emit(definition != nullptr ? Instruction::kLet : Instruction::kBind);
  binding.slot = slot;
  binding.value = definition;
  if (definition == nullptr) binding.generators = Generators(slot);
  slots_[slot].bound = true;
  for (const uint32_t test : slots_[slot].tests) {
    if (--pending_[test].unbound == 0 && pending_[test].first <= stage_) EmitTest(test);
  }
  const auto is_emitted = [&](uint32_t test) { return pending_[test].emitted; };
  binding.once = !slots_[slot].passed && std::ranges::all_of(slots_[slot].tests, is_emitted);
}

void Scheduler::EmitTest(uint32_t test) {
  std::vector<Instruction>& code = routine_.code;
  if (!code.empty() && code.back().callee != nullptr) Emit(Instruction::kTest);
  (code.empty() ? routine_.entry : code.back().tests).push_back(&routine_.tests[test]);
  if (!std::exchange(pending_[test].emitted, true) && pending_[test].literal) {
    standing_.push_back(test);
  }
}

void Scheduler::EmitSubtask() {
  const Subtask& subtask = method_->subtasks[stage_];
  const Procedure& callee = procedures_[subtask.task];
  Instruction& step = Emit(callee.task->primitive ? Instruction::kAct : Instruction::kCall);
  step.callee = &callee;
  step.arguments = subtask.arguments;
  if (step.kind == Instruction::kCall) {
    for (uint32_t slot = 0; slot < slots_.size(); ++slot) {
      const bool holds_value = slots_[slot].bound && !method_->variables[slot].quantified;
      if (holds_value && slots_[slot].last_read >= stage_) step.live.push_back(slot);
    }
    if (style_ == Style::kLookAhead) AddCommitments(step);
  }
  if (!allowance_.Take(standing_.size())) standing_.clear();
  std::erase_if(standing_, [&](uint32_t test) { return pending_[test].last <= stage_; });
  std::vector<uint32_t> threatened;
  for (const uint32_t test : standing_) {
    const std::optional<Literal>& literal = pending_[test].literal;
    if (literal && analysis_.footprints().MayMake(!literal->positive, *literal, *method_, subtask,
                                                  world_, allowance_) != Footprints::kNever) {
      threatened.push_back(test);
      step.guards.push_back(&routine_.tests[test]);
    }
  }
  for (const uint32_t test : threatened) EmitTest(test);
}

void Scheduler::Finish() {
  std::vector<Instruction>& code = routine_.code;
  if (!code.empty() && code.back().kind == Instruction::kCall) {
    // A task must have a call of its own for the search to see it recur inside itself.
    code.back().tail =
        style_ == Style::kLookAhead || !analysis_.ComponentOf(code.back().callee->id).nests;
  }
  Emit(Instruction::kReturn);
  if (style_ == Style::kLookAhead) AddDueGoals();
  double size = 0;
  for (size_t i = code.size(); i-- > 0;) {
    code[i].size_after = size;
    if (code[i].callee != nullptr) size += code[i].callee->size;
  }
}

Instruction& Scheduler::Emit(Instruction::Kind kind) {
  Instruction& instruction = routine_.code.emplace_back();
  instruction.kind = kind;
  instruction.frame_size = slots_.size();
  instruction.task = task_;
  instruction.method = method_;
  return instruction;
}

}  // namespace wayfarer::htn
