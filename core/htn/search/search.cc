// The search's main loop, and what it does with subtasks. Variables are bound in search_binding.cc.
#include "core/htn/search/search.h"

namespace wayfarer::htn {

Search::Result Search::Run(const Setting& setting, const Tactic& tactic, Plan& plan) {
  Reset(setting, tactic);
  Branch branch{setting.network.Start(tactic.style, setting.world)};
  const Result result = Explore(branch);
  states_.MoveTo(StateTree::kInitial, *meter_);
  if (result != Result::kFound) return result;
  constexpr size_t kBytesOfANode = 128;  // With its arguments, and as the caller will report it.
  if (trace_.Unfold(branch.trace, world_->domain(), frames_, setting.max_bytes / kBytesOfANode,
                    *meter_, plan)) {
    return result;
  }
  return meter_->stopped() ? Result::kStopped : Result::kOutOfMemory;
}

void Search::Reset(const Setting& setting, const Tactic& tactic) {
  setting_ = &setting;
  tactic_ = &tactic;
  world_ = &setting.world;
  meter_ = &setting.meter;
  diary_ = setting.diary;
  guided_ = tactic.style == Style::kLookAhead && !tactic.by_cost;
  in_order_ = tactic.style == Style::kAsWritten;
  found_ = too_deep_ = false;
  random_ = tactic.seed << 32;
  evaluator_.Attach(*world_, setting.walking, *meter_);
  frames_.Clear();
  states_.Reset(*world_);
  trace_.Clear();
  agenda_.Clear();
  calls_.resize(1);
  callers_.clear();
  endings_.clear();
  memo_.Clear();
  if (guided_) guide_.Reset(setting.network, *world_, tactic.weights);
}

size_t Search::bytes() const {
  return frames_.bytes() + states_.bytes() + trace_.bytes() + agenda_.bytes() + memo_.bytes() +
         (guided_ ? guide_.bytes() : 0) + calls_.size() * sizeof(Call) +
         callers_.size() * sizeof(Caller) + endings_.size() * sizeof(Ending);
}

[[gnu::flatten]] Search::Result Search::Explore(Branch& branch) {
  constexpr int64_t kStepsBetweenWeighings = 256;
  const int64_t start = meter_->spent();
  int64_t next_weighing = start + kStepsBetweenWeighings;
  size_t world_bytes = 0;  // At the first weighing; what the world had before is not counted.
  for (bool alive = true; !found_;) {
    if (!meter_->Spend()) return Result::kStopped;
    if (meter_->spent() > next_weighing) {
      if (world_bytes == 0) world_bytes = world_->bytes();
      if (bytes() + world_->bytes() - world_bytes > setting_->max_bytes) {
        return Result::kOutOfMemory;
      }
      const int64_t earned = guided_ ? std::max<int64_t>(guide_.latest_record() - start, 0) : 0;
      if (meter_->spent() - start - 2 * earned > tactic_->patience) return Result::kStopped;
      next_weighing = meter_->spent() + kStepsBetweenWeighings;
    }
    if (alive) {
      alive = Step(branch);
    } else if (agenda_.empty()) {
      return too_deep_ ? Result::kTooDeep : Result::kExhausted;
    } else {
      alive = Reopen(agenda_.Pop(), branch);
    }
  }
  return Result::kFound;
}

// The world is in the branch's state whenever a branch is alive.
inline bool Search::Step(Branch& branch) {
  switch (branch.at->kind) {
    case Instruction::kTest:
      ++branch.at;
      return Passes(branch.at[-1].tests, *branch.at, branch.depth, frames_.At(branch.frame));
    case Instruction::kLet:
      return Let(branch);
    case Instruction::kBind:
      return Bind(branch);
    case Instruction::kAct:
      return Act(branch);
    case Instruction::kCall:
      return !Postpone(branch) && BeginCall(branch);
    case Instruction::kReturn:
      return !Postpone(branch) && EndCall(branch);
  }
  return false;
}

inline bool Search::Reopen(const Choice& choice, Branch& branch) {
  branch = choice.branch;
  // The endings that its call has found since the choice was left may count against it.
  if (guided_ && choice.kind != Choice::kCallers && agenda_.HasBetterThan(Priority(branch))) {
    Offer(choice);
    return false;
  }
  if (choice.kind == Choice::kEndings) return TakeEnding(branch, choice.next, choice.end);
  if (choice.kind == Choice::kCallers) return ResumeCaller(branch, choice.next, choice.end);
  states_.MoveTo(branch.state, *meter_);
  if (choice.kind == Choice::kValues) return TryValues(branch, choice.next, choice.end);
  return choice.kind == Choice::kResume || TryMethods(branch, choice.next, choice.end, choice.turn);
}

// Calls and endings are memoized by whichever branch gets there first, so it must be the best one.
inline bool Search::Postpone(const Branch& branch) {
  if (!guided_ && CostOf(branch) >= setting_->cost_limit) return true;
  if (in_order_) return false;
  const double priority = Priority(branch);
  if (!agenda_.HasBetterThan(priority)) return false;
  agenda_.Push({branch}, priority);
  return true;
}

inline Value* Search::DraftArguments(const Branch& branch) {
  Value* arguments = frames_.Draft(branch.at->callee->frame_size);
  const Value* frame = frames_.At(branch.frame);
  Value* next = arguments;
  for (const Term& term : branch.at->arguments) *next++ = term.In(frame);
  return arguments;
}

inline bool Search::Act(Branch& branch) {
  const Procedure& action = *branch.at->callee;
  Value* arguments = DraftArguments(branch);
  Value cost = 0;
  if (const auto obstacle = evaluator_.Perform(*action.task, arguments, states_.log(), cost)) {
    if (Diary* notes = diary()) {
      notes->NoteObstacle(branch.depth + 1, action.id, obstacle, arguments);
    }
    return false;
  }
  if (diary_ != nullptr) {
    diary_->Note(Attempt::kChosen, branch.depth + 1, action.id, nullptr, arguments);
  }
  const StateId state = states_.Commit();
  if (guided_ && state != branch.state) {
    guide_.AddState(branch, states_.ChangesOf(state), meter_->spent());
  }
  branch.state = state;
  if (!guided_) branch.cost += cost;
  branch.trace = trace_.Append(branch.trace, {action.id, kNone, frames_.Keep(action.arity), cost});
  ++branch.at;
  return true;
}

// Once the depth limit has cut something off, a place is worth a second visit from higher up.
inline bool Search::FirstVisit(Fingerprint key, uint32_t depth) {
  const uint32_t earlier = memo_.Insert(key, depth);
  if (earlier == kNone) return true;
  if (!too_deep_ || depth >= earlier) return false;
  memo_.Replace(key, depth);
  return true;
}

inline bool Search::BeginCall(Branch& branch) {
  const Instruction& at = *branch.at;
  const Procedure& callee = *at.callee;
  Value* arguments = DraftArguments(branch);
  const auto refuse = [&](Attempt::Verdict verdict) {
    if (diary_ != nullptr) diary_->Note(verdict, branch.depth + 1, callee.id, nullptr, arguments);
    return false;
  };
  if (branch.depth >= setting_->max_depth) {
    too_deep_ = true;
    return refuse(Attempt::kTooDeep);
  }
  // With no alternative left anywhere, nothing can come this way again.
  if (at.tail && !callee.recursive && agenda_.empty() && branch.call == kRootCall) {
    return EnterTask(branch, arguments);
  }
  const Fingerprint state = states_.FingerprintOf(branch.state);
  Fingerprint key = Extend(callee.seed, state);
  for (uint32_t i = 0; i < callee.arity; ++i) key = ExtendByValue(key, arguments[i]);
  if (at.tail) {
    return FirstVisit(Extend(key, branch.call), branch.depth) ? EnterTask(branch, arguments)
                                                              : refuse(Attempt::kRepeated);
  }

  // Branches that differ only in what the rest of the method ignores have the same future.
  Fingerprint place = Extend(Extend(state, reinterpret_cast<uintptr_t>(&at)), branch.call);
  for (const uint32_t slot : at.live) place = ExtendByValue(place, frames_.At(branch.frame)[slot]);
  if (!FirstVisit(place, branch.depth)) return refuse(Attempt::kRepeated);

  const CallId id = calls_.size();
  if (const CallId known = memo_.Insert(key, id); known != kNone) {
    // The later endings of an interrupted call would reach this caller out of order.
    const Call& call = calls_[known];
    if (!call.interrupted && !(too_deep_ && branch.depth < call.caller.depth)) {
      refuse(Attempt::kRepeated);
      return JoinCall(branch, known);
    }
    memo_.Replace(key, id);
  }
  calls_.push_back({.caller = branch,
                    .cost_before = CostOf(branch),
                    .agenda_size = static_cast<uint32_t>(agenda_.size())});
  if (callee.recursive) FirstVisit(Extend(key, id), branch.depth);  // As a tail call would be.
  if (guided_) guide_.AddCall(branch, frames_.At(branch.frame));
  branch.call = id;
  branch.cost = 0;
  branch.trace = kNone;
  return EnterTask(branch, arguments);
}

inline bool Search::JoinCall(Branch& branch, CallId id) {
  Call& call = calls_[id];
  callers_.push_back({branch, call.later_callers});
  call.later_callers = callers_.size() - 1;
  return call.first_ending != kNone && TakeEnding(branch, call.first_ending, call.last_ending);
}

inline bool Search::EnterTask(Branch& branch, Value* arguments) {
  const Procedure& callee = *branch.at->callee;
  if (callee.task != nullptr) {
    ++branch.depth;
    for (const Condition& precondition : callee.task->preconditions) {
      if (evaluator_.Holds(precondition.test, arguments)) continue;
      if (Diary* notes = diary()) {
        notes->NoteObstacle(branch.depth, callee.id, {&precondition}, arguments);
      }
      return false;
    }
  }
  branch.frame = frames_.Keep(callee.arity);
  const uint32_t count = callee.routines.size();
  const bool random = tactic_->methods == Tactic::kRandom && count > 1;
  return TryMethods(branch, 0, count, random ? Random(count) : 0);
}

inline bool Search::TryMethods(Branch& branch, uint32_t next, uint32_t end, uint32_t turn) {
  const Procedure& callee = *branch.at->callee;
  Value* frame = frames_.DraftFrom(branch.frame, callee.arity, callee.frame_size);
  while (next < end && meter_->Spend()) {
    uint32_t index = turn + next++;
    if (index >= end) index -= end;
    if (tactic_->methods == Tactic::kSmallestFirst) index = callee.smallest_first[index];
    if (tactic_->methods == Tactic::kLargestFirst) index = callee.smallest_first[end - 1 - index];
    const Routine& routine = callee.routines[index];
    const Instruction& first = routine.code.front();
    if (!Passes(routine.entry, first, branch.depth, frame)) continue;
    if (diary_ != nullptr) {
      diary_->Note(Attempt::kChosen, branch.depth, callee.id, routine.method, frame);
    }
    if (next < end) Offer({branch, next, end, turn, Choice::kMethods});
    if (callee.task != nullptr) {
      branch.trace = trace_.Append(branch.trace, {callee.id, routine.rank, branch.frame});
    }
    branch.frame = frames_.Keep(first.frame_size);
    branch.at = &first;
    return true;
  }
  return false;
}

inline bool Search::EndCall(Branch& branch) {
  if (branch.call == kRootCall) return found_ = true;
  const Fingerprint key = Extend(Seed(~uint64_t{branch.call}), states_.FingerprintOf(branch.state));
  if (memo_.Insert(key, 0) != kNone) return false;

  Call& call = calls_[branch.call];
  const uint32_t ending = endings_.size();
  endings_.push_back({branch.cost, branch.state, branch.trace, branch.call, kNone});
  (call.first_ending == kNone ? call.first_ending : endings_[call.last_ending].next) = ending;
  call.last_ending = ending;
  call.interrupted = in_order_ && agenda_.size() > call.agenda_size;
  if (call.interrupted || call.later_callers != kNone) {
    Offer({branch, call.later_callers, ending, 0, Choice::kCallers});
  }
  if (guided_) guide_.NoteEnding(branch.call);
  branch = call.caller;
  ContinueFrom(branch, endings_[ending]);
  return true;
}

inline bool Search::TakeEnding(Branch& branch, uint32_t next, uint32_t last) {
  if (next != last) Offer({branch, endings_[next].next, last, 0, Choice::kEndings});
  ContinueFrom(branch, endings_[next]);
  return true;
}

inline bool Search::ResumeCaller(Branch& branch, uint32_t caller, uint32_t ending) {
  calls_[endings_[ending].call].interrupted = false;
  if (caller == kNone) return false;
  const uint32_t next = callers_[caller].next;
  if (next != kNone) Offer({branch, next, ending, 0, Choice::kCallers});
  branch = callers_[caller].branch;
  ContinueFrom(branch, endings_[ending]);
  return true;
}

inline void Search::ContinueFrom(Branch& branch, const Ending& ending) {
  ++branch.at;
  branch.cost += ending.cost;
  branch.trace = trace_.Concatenate(branch.trace, ending.trace);
  branch.state = ending.state;
  states_.MoveTo(branch.state, *meter_);
  if (guided_) guide_.NoteReturn(branch, meter_->spent());
}

}  // namespace wayfarer::htn
