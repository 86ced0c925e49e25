#pragma once

#include <vector>

#include "core/htn/model/domain.h"
#include "core/htn/model/meter.h"
#include "core/htn/model/walking.h"
#include "core/htn/model/world.h"

namespace wayfarer::htn {

// Gives expressions their values and actions their effects, in one world.
//
// A `frame` has a slot for every variable of the expression's task or method; quantifiers write to
// theirs. Once the meter has stopped, quantifiers and map queries are undefined.
class Evaluator {
 public:
  // All three must outlive their use. Without `walking`, `distance` and `reachable` are undefined.
  void Attach(World& world, Walking* walking, Meter& meter) {
    world_ = &world;
    walking_ = walking;
    meter_ = &meter;
  }

  [[gnu::always_inline]] Value Evaluate(const Expression& expression, Value* frame) {
    if (expression.op == Op::kAtom) return world_->Get(expression.id, expression.terms, frame);
    if (expression.op == Op::kTerm) return expression.terms[0].In(frame);
    return EvaluateOperator(expression, frame);
  }

  bool Holds(const Expression& condition, Value* frame) { return Evaluate(condition, frame) == 1; }

  // Why an action cannot be performed; at most one is set.
  struct Obstacle {
    explicit operator bool() const { return condition != nullptr || effect != nullptr; }

    const Condition* condition = nullptr;  // A precondition, or a cost that is out of range.
    const Effect* effect = nullptr;        // One whose value is undefined.
  };

  // Performs the action, appends its changes to `log` and sets `cost`; or changes nothing.
  Obstacle Perform(const Task& action, Value* frame, std::vector<Change>& log, Value& cost);

 private:
  struct Write {
    const Effect* effect;
    AtomId atom;
    Value value;
  };

  Value EvaluateOperator(const Expression& expression, Value* frame);
  Value Connect(const Expression& junction, Value* frame);
  Value Quantify(const Expression& quantifier, Value* frame);
  Value AskMap(const Expression& query, Value* frame);
  bool Expand(const Task& action, const Effect& effect, size_t quantifier, Value* frame,
              std::vector<Change>& log);
  bool Commit(const Write& write, std::vector<Change>& log);

  World* world_ = nullptr;
  Walking* walking_ = nullptr;
  Meter* meter_ = nullptr;
  std::vector<Write> postponed_;
};

}  // namespace wayfarer::htn
