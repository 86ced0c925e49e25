#pragma once

#include <span>
#include <vector>

#include "core/htn/search/explanation.h"
#include "core/htn/search/plan.h"

namespace wayfarer::htn {

// Performs actions in a world, to see whether they still work and where they lead, and takes them
// back when it is destroyed. Everything it is given must outlive it.
class Rehearsal {
 public:
  Rehearsal(World& world, Walking* walking, Meter& meter);
  Rehearsal(const Rehearsal&) = delete;
  Rehearsal& operator=(const Rehearsal&) = delete;
  ~Rehearsal() { world_.Undo(log_); }

  // These return why they failed, if they did. That means nothing once the meter has stopped.
  std::optional<Failure> Perform(const Subtask& action);
  std::optional<Failure> Perform(const Plan& plan);
  std::optional<Failure> Check(const Method& network);  // Its goal, which must be ground.

  double cost() const { return cost_; }

 private:
  std::optional<Failure> PerformInFrame(const Task& action);

  World& world_;
  Walking* walking_;
  Meter& meter_;
  Evaluator evaluator_;
  std::vector<Change> log_;
  std::vector<Value> frame_;
  double cost_ = 0;
};

}  // namespace wayfarer::htn
