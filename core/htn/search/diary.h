#pragma once

#include <vector>

#include "core/htn/search/explanation.h"

namespace wayfarer::htn {

// Writes down what a search tries, up to a limit. `depth` is that of the task concerned, and a
// frame starts with that task's arguments.
class Diary {
 public:
  Diary(World& world, Walking* walking, size_t limit, std::vector<Attempt>& attempts)
      : world_(world), explainer_(world, walking), limit_(limit), attempts_(attempts) {}

  bool truncated() const { return truncated_; }

  // `method` is null for what concerns the task as a whole.
  void Note(Attempt::Verdict verdict, uint32_t depth, TaskId task, const Method* method,
            const Value* frame);
  void NoteObstacle(uint32_t depth, TaskId task, const Evaluator::Obstacle& obstacle,
                    const Value* frame);
  // These concern the method that `at` is part of.
  void NoteTest(uint32_t depth, const Instruction& at, const Test& test, const Value* frame);
  void NoteNoFact(uint32_t depth, const Instruction& at, const Generator& generator,
                  const Value* frame);
  void NoteNoValue(uint32_t depth, const Instruction& at, const Value* frame);

 private:
  // Null once the diary is full.
  Attempt* Add(Attempt::Verdict verdict, uint32_t depth, TaskId task, const Method* method,
               const Value* frame);

  World& world_;
  Explainer explainer_;
  size_t limit_;
  std::vector<Attempt>& attempts_;
  bool truncated_ = false;
};

}  // namespace wayfarer::htn
