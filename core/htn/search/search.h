#pragma once

#include <vector>

#include "core/htn/compile/program.h"
#include "core/htn/model/evaluator.h"
#include "core/htn/search/agenda.h"
#include "core/htn/search/diary.h"
#include "core/htn/search/frames.h"
#include "core/htn/search/guide.h"
#include "core/htn/search/tactic.h"
#include "core/htn/search/trace.h"

namespace wayfarer::htn {

// One run of the planner's search: forward decomposition with memoized calls.
//
// A *call* is a compound task with its arguments and the state it starts in; its *endings* are the
// states in which it can finish. Each call is worked out once, and each of its endings is handed to
// every caller, like a chart parser's. So a failed subproblem is never solved again, a task that
// recurs inside itself just waits for its own endings, and the search ends whenever the states are
// finitely many. Nothing recurses on the machine's stack.
class Search {
 public:
  enum class Result : uint8_t { kFound, kExhausted, kTooDeep, kOutOfMemory, kStopped };

  struct Setting {
    Network& network;
    World& world;
    Walking* walking;
    Meter& meter;
    Diary* diary;  // May be null.
    uint32_t max_depth;
    size_t max_bytes;
    // Only cheaper plans are looked for. A tactic with weights ignores this; one that is not
    // `by_cost` may miss some.
    double cost_limit = kUndefined;
  };

  // Leaves the world's values as they were. `plan` is meaningful after kFound only.
  Result Run(const Setting& setting, const Tactic& tactic, Plan& plan);

  size_t bytes() const;

 private:
  static constexpr CallId kRootCall = 0;

  struct Call {
    Branch caller;  // The first.
    double cost_before = 0;
    uint32_t later_callers = kNone;  // The newest first.
    uint32_t first_ending = kNone;
    uint32_t last_ending = kNone;
    uint32_t agenda_size = 0;  // When it began.
    bool interrupted = false;  // Its caller is running, and it has choices left.
  };
  struct Caller {
    Branch branch;
    uint32_t next;
  };
  struct Ending {
    double cost;
    StateId state;
    uint32_t trace;
    CallId call;
    uint32_t next;
  };

  void Reset(const Setting& setting, const Tactic& tactic);
  Result Explore(Branch& branch);

  // Each of these moves the branch on and returns true, or returns false: the branch has failed,
  // or has been left on the agenda or with a call.
  bool Step(Branch& branch);
  bool Reopen(const Choice& choice, Branch& branch);
  bool Act(Branch& branch);
  bool BeginCall(Branch& branch);
  bool JoinCall(Branch& branch, CallId call);
  bool EnterTask(Branch& branch, Value* arguments);
  bool TryMethods(Branch& branch, uint32_t next, uint32_t end, uint32_t turn);
  bool EndCall(Branch& branch);
  bool TakeEnding(Branch& branch, uint32_t next, uint32_t last);
  bool ResumeCaller(Branch& branch, uint32_t caller, uint32_t ending);
  bool Let(Branch& branch);
  bool Bind(Branch& branch);
  bool TryValues(Branch& branch, uint32_t next, uint32_t end);

  void ContinueFrom(Branch& branch, const Ending& ending);
  bool Postpone(const Branch& branch);
  bool FirstVisit(Fingerprint key, uint32_t depth);
  uint32_t ListCandidates(const Branch& branch);
  Value* DraftArguments(const Branch& branch);

  bool Passes(const Tests& tests, const Instruction& at, uint32_t depth, Value* frame) {
    for (const Test* test : tests) {
      if (evaluator_.Holds(test->condition, frame)) continue;
      if (Diary* notes = diary()) notes->NoteTest(depth, at, *test, frame);
      if (guided_) guide_.NoteFailure(*test, frame);
      return false;
    }
    return true;
  }
  double CostOf(const Branch& branch) const {
    return calls_[branch.call].cost_before + branch.cost;
  }
  double Priority(const Branch& branch) const {
    if (guided_) return guide_.Priority(branch);
    return tactic_->by_cost ? CostOf(branch) : 0;
  }
  void Offer(const Choice& choice) { agenda_.Push(choice, Priority(choice.branch)); }
  uint32_t Random(uint32_t bound) { return Seed(++random_) % bound; }
  // A condition that was cut short by the meter has not really failed.
  Diary* diary() const { return diary_ != nullptr && !meter_->stopped() ? diary_ : nullptr; }

  const Setting* setting_ = nullptr;
  const Tactic* tactic_ = nullptr;
  World* world_ = nullptr;
  Meter* meter_ = nullptr;
  Diary* diary_ = nullptr;
  bool guided_ = false;
  bool in_order_ = false;  // Whether plans must be met in the author's order.
  bool found_ = false;
  bool too_deep_ = false;
  uint64_t random_ = 0;

  Evaluator evaluator_;
  Frames frames_;
  StateTree states_;
  Trace trace_;
  Agenda agenda_;
  Guide guide_;
  std::vector<Call> calls_;
  std::vector<Caller> callers_;
  std::vector<Ending> endings_;
  FingerprintMap memo_;  // Calls by their number; visited places by their depth; endings.
};

}  // namespace wayfarer::htn
