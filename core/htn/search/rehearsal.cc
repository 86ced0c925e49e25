#include "core/htn/search/rehearsal.h"

namespace wayfarer::htn {

Rehearsal::Rehearsal(World& world, Walking* walking, Meter& meter)
    : world_(world), walking_(walking), meter_(meter) {
  evaluator_.Attach(world, walking, meter);
}

std::optional<Failure> Rehearsal::PerformInFrame(const Task& action) {
  if (!meter_.Spend()) return Failure{};
  frame_.resize(action.variables.size());
  Value cost = 0;
  const Evaluator::Obstacle obstacle = evaluator_.Perform(action, frame_.data(), log_, cost);
  if (meter_.stopped()) return Failure{};
  if (obstacle) return Explainer(world_, walking_).Explain(obstacle, action, frame_.data());
  cost_ += cost;
  return std::nullopt;
}

std::optional<Failure> Rehearsal::Perform(const Subtask& action) {
  frame_.clear();
  for (const Term& argument : action.arguments) frame_.push_back(argument.constant);
  return PerformInFrame(world_.domain().tasks[action.task]);
}

std::optional<Failure> Rehearsal::Perform(const Plan& plan) {
  for (const Plan::Node& node : plan.nodes) {
    if (!node.is_action()) continue;
    const Task& action = world_.domain().tasks[node.task];
    frame_.assign(plan.ArgumentsOf(node), plan.ArgumentsOf(node) + action.arity);
    if (std::optional<Failure> failure = PerformInFrame(action)) return failure;
  }
  return std::nullopt;
}

std::optional<Failure> Rehearsal::Check(const Method& network) {
  frame_.assign(network.variables.size(), 0);
  for (const Condition& goal : network.goal) {
    if (evaluator_.Holds(goal.test, frame_.data())) continue;
    if (meter_.stopped()) return Failure{};
    return Explainer(world_, walking_)
        .Explain({goal.test, &goal}, network.variables, frame_.data());
  }
  return std::nullopt;
}

}  // namespace wayfarer::htn
