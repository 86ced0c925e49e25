// Methods as the search runs them: straight lists of instructions that bind variables one at a
// time, test each condition as early as it can be tested, and work through the subtasks.
#pragma once

#include <memory>
#include <vector>

#include "core/htn/model/domain.h"

namespace wayfarer::htn {

struct Procedure;

struct Test {
  Expression condition;
  const Condition* source = nullptr;  // Null for a type test that a declaration implies.
};
using Tests = std::vector<const Test*>;

// A relation that must hold of the variable being bound, so that its facts list the candidates.
struct Generator {
  const Test* test = nullptr;
  uint32_t position = 0;        // The variable's place among the relation's arguments.
  std::vector<uint32_t> known;  // The places whose values are known by then.
};

struct Instruction {
  enum Kind : uint8_t {
    kTest,    // Checks `tests`.
    kLet,     // Gives `slot` its one possible `value`, then checks `tests`.
    kBind,    // Branches on the values of `slot` that pass `tests`.
    kAct,     // Performs the primitive `callee`.
    kCall,    // Branches on the states in which the compound `callee` can end.
    kReturn,  // Ends the method.
  };

  Kind kind = kReturn;
  bool tail = false;  // A kCall whose callee takes the method's place instead of returning to it.
  bool once = false;  // A kBind whose value nothing later reads, so that one is as good as any.
  uint32_t frame_size = 0;
  uint32_t slot = 0;
  Tests tests;

  const Expression* value = nullptr;
  std::vector<Generator> generators;

  const Procedure* callee = nullptr;
  std::span<const Term> arguments;
  std::vector<uint32_t> live;  // For kCall: the bound slots that it or anything later reads.
  Tests guards;                // For kCall: what the callee could undo but never redo.
  // For kCall, hints to the search: literals that later actions of the method will bring about, and
  // literals of the goal that no later subtask sets out to achieve.
  std::vector<Expression> commitments;
  std::vector<Expression> due_goals;
  double size_after = 0;  // The fewest tasks that the later subtasks decompose into.

  TaskId task = kNone;  // What the instruction is part of; kNone for a task network.
  const Method* method = nullptr;
};

struct Routine {
  const Method* method = nullptr;
  uint32_t rank = 0;  // The method's place among those of its task.
  Tests entry;        // What can be tested with the task's arguments alone.
  std::vector<Instruction> code;
  std::vector<Test> tests;  // Owns all that the routine points to.
};

// A task and the routines of its methods.
struct Procedure {
  TaskId id = kNone;
  const Task* task = nullptr;  // Null for a task network.
  Fingerprint seed = 0;
  uint32_t arity = 0;
  uint32_t frame_size = 0;  // Enough for the task and any of its methods.
  double size = 0;          // See Analysis::SizeOf.
  bool recursive = false;
  std::vector<Routine> routines;
  std::vector<uint32_t> smallest_first;  // The routines' indexes, by the size of their methods.
};

enum class Style : uint8_t {
  // Tests the author's conditions where they stand and binds variables in the order declared, so
  // that a depth-first search meets plans in the author's order.
  kAsWritten,
  // Also tests what later subtasks will need, and binds the most constrained variable first.
  kLookAhead,
};

}  // namespace wayfarer::htn
