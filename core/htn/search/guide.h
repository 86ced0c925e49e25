#pragma once

#include <bit>
#include <span>
#include <vector>

#include "core/htn/compile/program.h"
#include "core/htn/search/agenda.h"
#include "core/htn/search/tactic.h"

namespace wayfarer::htn {

// Estimates how promising a branch is, for searches that accept any plan. It must be told of every
// state and call in the order that the search numbers them. A call with several callers is judged
// in the context of the first. `step` is the meter's count.
class Guide {
 public:
  void Reset(const Network& network, World& world, const Tactic::Weights& weights);

  // The branch has just made these changes, which lead to a new state.
  void AddState(const Branch& branch, std::span<const Change> changes, int64_t step);
  // The branch, whose frame this is, is about to begin a new call.
  void AddCall(const Branch& branch, const Value* frame);
  // The branch is just past a call. Adds to its cost.
  void NoteReturn(Branch& branch, int64_t step);
  // A branch has failed this test, or has found no fact for this generator.
  void NoteFailure(const Test& test, const Value* frame);
  void NoteFailure(const Generator& generator, const Value* frame);
  void NoteEnding(CallId call) { ++calls_[call].endings; }

  double Priority(const Branch& branch) const {
    const Instruction& at = *branch.at;
    const Progress& progress = states_[branch.state];
    const Context& context = calls_[branch.call];
    const double own_work = at.size_after + (at.callee != nullptr ? at.callee->size : 0);
    return progress.penalty + context.penalty + branch.cost +
           weights_.work_left * (context.work_after + own_work) + weights_.depth * branch.depth +
           weights_.staleness * progress.staleness +
           weights_.endings * std::bit_width(context.endings);
  }

  // The step at which a branch last got nearer to the goal, or further through the tasks that were
  // asked for, than any before it.
  int64_t latest_record() const { return latest_record_; }

  size_t bytes() const;

 private:
  // What an atom means to the guide.
  struct Role {
    uint64_t landmark = 0;  // Its bit, if it is one.
    int8_t goal = 0;        // 1 if the goal wants it true, -1 if false.

    bool guarded = false;  // By some call.
  };
  struct Progress {
    uint64_t landmarks = 0;  // Those reached on the way here.
    float penalty = 0;
    uint32_t staleness = 0;
    int32_t achievements = 0;  // Landmarks, and facts of the goal gained less those lost.
  };
  struct Guard {
    AtomId atom;
    bool truth;
  };
  struct Context {
    double work_after = 0;
    double penalty = 0;
    Fingerprint purpose = 0;  // Stands for the task of the network that the call is part of.
    uint32_t guards_begin = 0;
    uint32_t guards_end = 0;
    CallId guarded_ancestor = kNone;  // The nearest one that has guards.
    uint32_t endings = 0;
  };

  Role RoleOf(AtomId atom) const { return atom < roles_.size() ? roles_[atom] : Role(); }
  Role& GiveRole(AtomId atom);
  bool IsWished(AtomId atom) const;
  bool BreaksGuard(CallId call, AtomId atom, bool truth) const;

  World* world_ = nullptr;
  Tactic::Weights weights_;
  std::vector<Role> roles_;
  std::vector<AtomId> with_roles_;  // So that a run costs nothing for the rest of a large world.
  std::vector<AtomId> restored_;
  std::vector<Progress> states_;
  std::vector<Context> calls_;
  std::vector<Guard> guards_;
  FingerprintMap seen_;    // Facts, by the purpose they were added for.
  FingerprintMap wishes_;  // Whole facts, and relations with one argument.
  int32_t most_achievements_ = 0;
  double least_work_left_ = 0;
  int64_t latest_record_ = 0;
};

}  // namespace wayfarer::htn
