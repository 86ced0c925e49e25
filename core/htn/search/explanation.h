#pragma once

#include <string>
#include <vector>

#include "core/htn/compile/routine.h"
#include "core/htn/model/evaluator.h"

namespace wayfarer::htn {

// A condition that did not hold, or an effect or cost that was undefined.
struct Failure {
  struct Reading {
    std::string name;  // A variable such as "m", or an atom such as "LocA.cannibalNum".
    std::string value;
  };

  std::string condition;
  std::vector<Reading> values;
};

// One thing that a search tried.
struct Attempt {
  enum Verdict : uint8_t {
    kChosen,    // The method's entry conditions held, or the action was performed.
    kFailed,    // See `failure`.
    kRepeated,  // The task was already tried, or is still open, in this very state.
    kTooDeep,
  };

  Verdict verdict = kChosen;
  uint32_t depth = 0;  // 1 for a task that was asked for; 0 for the request's goal.
  std::string task;    // With its arguments.
  std::string method;  // Empty for an action, and for a task's own precondition.
  Failure failure;
};

// Says why things failed, reading the values from the world as it is at the time.
class Explainer {
 public:
  Explainer(World& world, Walking* walking);
  Explainer(const Explainer&) = delete;
  Explainer& operator=(const Explainer&) = delete;

  // A variable with no value yet must be kUndefined in the frame, unless it is quantified.
  Failure Explain(const Test& test, const std::vector<Variable>& variables, const Value* frame);
  Failure Explain(const Evaluator::Obstacle& obstacle, const Task& task, const Value* arguments);

 private:
  void Read(const Expression& expression, const std::vector<Variable>& variables, Failure& failure);
  void Load(const std::vector<Variable>& variables, const Value* frame);

  World& world_;
  Meter meter_;
  Evaluator evaluator_;
  std::vector<Value> frame_;
};

}  // namespace wayfarer::htn
