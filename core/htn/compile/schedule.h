#pragma once

#include <vector>

#include "core/htn/compile/analysis.h"
#include "core/htn/compile/routine.h"

namespace wayfarer::htn {

// Turns the methods of one domain into routines. Everything it is given must outlive the routines,
// but for `world`, which has the objects that the methods name.
class Scheduler {
 public:
  Scheduler(const Analysis& analysis, Style style, const std::vector<Procedure>& procedures,
            const World& world)
      : analysis_(analysis), style_(style), procedures_(procedures), world_(world) {}

  // `task` is kNone for a task network.
  Routine Schedule(TaskId task, const Method& method);

 private:
  // A test, which must hold at the stages from `first` to `last`.
  struct Pending {
    uint32_t first = 0;
    uint32_t last = 0;
    size_t unbound = 0;
    bool emitted = false;
    std::optional<Literal> literal;  // If it was pulled up from a later stage.
  };

  void CollectTests();
  void AddTest(Expression condition, const Condition* source, uint32_t first, uint32_t last);
  void AddTypeTest(Term term, TypeId given, TypeId needed, uint32_t last);
  void AddRequirement(Requirement requirement);
  void AddCommitments(Instruction& call) const;
  void AddDueGoals();

  void BindDueVariables();
  size_t ChooseVariable(const std::vector<uint32_t>& slots) const;
  const Expression* Definition(uint32_t slot) const;
  std::vector<Generator> Generators(uint32_t slot) const;
  int Looseness(uint32_t slot) const;
  void EmitBinding(uint32_t slot);
  void EmitTest(uint32_t test);
  void EmitSubtask();
  void Finish();
  Instruction& Emit(Instruction::Kind kind);

  const Analysis& analysis_;
  const Style style_;
  const std::vector<Procedure>& procedures_;
  const World& world_;
  Allowance allowance_;

  // The method in hand.
  TaskId task_ = kNone;
  const Method* method_ = nullptr;
  Routine routine_;
  uint32_t stage_ = 0;
  std::vector<Pending> pending_;    // One for each of routine_.tests.
  std::vector<uint32_t> standing_;  // Emitted tests that later stages still rely on.
  struct Slot {
    bool bound = false;
    bool passed = false;  // To a subtask.
    uint32_t due = kNone;
    uint32_t last_read = 0;
    std::vector<uint32_t> tests;
  };
  std::vector<Slot> slots_;
};

}  // namespace wayfarer::htn
