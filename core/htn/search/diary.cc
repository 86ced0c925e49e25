#include "core/htn/search/diary.h"

#include "core/htn/model/text.h"

namespace wayfarer::htn {

Attempt* Diary::Add(Attempt::Verdict verdict, uint32_t depth, TaskId task, const Method* method,
                    const Value* frame) {
  truncated_ = attempts_.size() == limit_;
  if (truncated_) return nullptr;
  return &attempts_.emplace_back(Attempt{verdict, depth,
                                         task == kNone ? "" : TaskText(world_, task, frame),
                                         method == nullptr ? "" : method->name});
}

void Diary::Note(Attempt::Verdict verdict, uint32_t depth, TaskId task, const Method* method,
                 const Value* frame) {
  if (task != kNone) Add(verdict, depth, task, method, frame);
}

void Diary::NoteObstacle(uint32_t depth, TaskId task, const Evaluator::Obstacle& obstacle,
                         const Value* frame) {
  if (Attempt* attempt = Add(Attempt::kFailed, depth, task, nullptr, frame)) {
    attempt->failure = explainer_.Explain(obstacle, world_.domain().tasks[task], frame);
  }
}

void Diary::NoteTest(uint32_t depth, const Instruction& at, const Test& test, const Value* frame) {
  if (Attempt* attempt = Add(Attempt::kFailed, depth, at.task, at.method, frame)) {
    attempt->failure = explainer_.Explain(test, at.method->variables, frame);
  }
}

void Diary::NoteNoFact(uint32_t depth, const Instruction& at, const Generator& generator,
                       const Value* frame) {
  Attempt* attempt = Add(Attempt::kFailed, depth, at.task, at.method, frame);
  if (attempt == nullptr) return;
  std::vector<Value> known(at.frame_size, kUndefined);
  for (const uint32_t position : generator.known) {
    const Term term = generator.test->condition.terms[position];
    if (term.is_variable()) known[term.slot] = frame[term.slot];
  }
  attempt->failure = explainer_.Explain(*generator.test, at.method->variables, known.data());
}

void Diary::NoteNoValue(uint32_t depth, const Instruction& at, const Value* frame) {
  const Variable& variable = at.method->variables[at.slot];
  if (at.value != nullptr) {
    const Condition definition{{},
                               variable.name + " must be a defined " +
                                   world_.domain().types.NameOf(variable.type) +
                                   (variable.range ? " within its range" : "")};
    NoteTest(depth, at, {*at.value, &definition}, frame);
  } else if (Attempt* attempt = Add(Attempt::kFailed, depth, at.task, at.method, frame)) {
    attempt->failure.condition =
        variable.name + " needs an object of type " + world_.domain().types.NameOf(variable.type);
  }
}

}  // namespace wayfarer::htn
