#include "core/htn/search/explanation.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "core/htn/model/text.h"

namespace wayfarer::htn {
namespace {

constexpr size_t kMostReadings = 32;
constexpr size_t kLongestCondition = 1000;

std::string TruthText(Value truth) { return truth == 1 ? "true" : "false"; }

}  // namespace

// It repeats only evaluations that a search has already paid for, so it needs no budget.
Explainer::Explainer(World& world, Walking* walking) : world_(world), meter_(INT64_MAX, nullptr) {
  evaluator_.Attach(world, walking, meter_);
}

void Explainer::Load(const std::vector<Variable>& variables, const Value* frame) {
  frame_.resize(variables.size());
  for (size_t slot = 0; slot < variables.size(); ++slot) {
    frame_[slot] = variables[slot].quantified ? kUndefined : frame[slot];
  }
}

Failure Explainer::Explain(const Test& test, const std::vector<Variable>& variables,
                           const Value* frame) {
  Load(variables, frame);
  const Expression& condition = test.condition;
  Failure failure;
  if (test.source != nullptr) {
    failure.condition = Shortened(test.source->text, kLongestCondition);
  } else {
    const Term term = condition.terms[0];
    failure.condition = (term.is_variable() ? variables[term.slot].name : "the argument") +
                        " is of type " + world_.domain().types.NameOf(condition.id);
  }
  // This leaves quantified variables at the values that decided the condition.
  if (condition.op != Op::kAtom) evaluator_.Evaluate(condition, frame_.data());
  Read(condition, variables, failure);
  return failure;
}

Failure Explainer::Explain(const Evaluator::Obstacle& obstacle, const Task& task,
                           const Value* arguments) {
  if (obstacle.condition != nullptr) {
    Failure failure =
        Explain({obstacle.condition->test, obstacle.condition}, task.variables, arguments);
    if (obstacle.condition == &task.cost) failure.condition += " (a cost must be from 0 to 1e100)";
    return failure;
  }
  Load(task.variables, arguments);
  Failure failure{Shortened(obstacle.effect->text, kLongestCondition) +
                  " (the result is undefined)"};
  Read(obstacle.effect->atom, task.variables, failure);
  Read(obstacle.effect->value, task.variables, failure);
  return failure;
}

void Explainer::Read(const Expression& expression, const std::vector<Variable>& variables,
                     Failure& failure) {
  const auto note = [&](std::string name, std::string value) {
    if (failure.values.size() == kMostReadings) return;
    if (std::ranges::count(failure.values, name, &Failure::Reading::name) > 0) return;
    failure.values.push_back({std::move(name), std::move(value)});
  };
  expression.ForEachPart([&](const Expression& part) {
    std::vector<Value> values;
    for (const Term& term : part.terms) {
      values.push_back(term.In(frame_.data()));
      if (!term.is_variable() || !IsDefined(values.back())) continue;
      const Variable& variable = variables[term.slot];
      // The front end names the variable that holds an argument after the argument's expression.
      note(Shortened(variable.name, kLongestCondition),
           ValueText(world_, variable.type, values.back()));
    }
    if (part.op == Op::kAtom) {
      const bool ground = std::ranges::all_of(values, IsDefined);
      const bool relation = world_.domain().symbols[part.id].kind == Symbol::kRelation;
      if (!ground && !relation) return;
      const Value value = ground ? evaluator_.Evaluate(part, frame_.data()) : 0;
      note(AtomText(world_, part.id, values), relation ? TruthText(value) : NumberText(value));
    } else if (part.op == Op::kDistance || part.op == Op::kReachable) {
      const auto place = [&](int x) {
        return ValueText(world_, kObjectType, part.operands[x].terms[0].In(frame_.data()));
      };
      const std::string places = absl::StrCat("(", place(0), ", ", place(2), ")");
      const Value value = evaluator_.Evaluate(part, frame_.data());
      if (part.op == Op::kDistance) note("distance" + places, NumberText(value));
      if (part.op == Op::kReachable) note("reachable" + places, TruthText(value));
    }
  });
}

}  // namespace wayfarer::htn
