#include "tests/fuzz/planning.h"

#include <cmath>

#include "core/htn/model/text.h"
#include "core/htn/search/planner.h"
#include "core/htn/search/rehearsal.h"
#include "tests/fuzz/target.h"

namespace wayfarer::fuzz {
namespace {

using htn::PlanResult;

// Open ground with an endless wall along x = 100.
class SplitPlain final : public htn::Walking {
 public:
  std::optional<double> Distance(htn::Position from, htn::Position to) override {
    if (!Reachable(from, to)) return std::nullopt;
    return std::hypot(from.x - to.x, from.y - to.y);
  }
  bool Reachable(htn::Position from, htn::Position to) override {
    return (from.x < 100) == (to.x < 100);
  }
};

std::string StateOf(const htn::World& world) {
  std::string state;
  for (htn::AtomId atom = 0; atom < world.atom_count(); ++atom) {
    if (world.IsSet(atom)) state += AtomText(world, atom) + htn::NumberText(world.ValueOf(atom));
  }
  return state;
}

void CheckPlan(const htn::Plan& plan, htn::World& world, const htn::Method& tasks) {
  Require(std::isfinite(plan.cost) && plan.cost >= 0, "the plan's cost is out of range");
  for (const htn::Plan::Node& node : plan.nodes) {
    const htn::Task& task = world.domain().tasks[node.task];
    for (size_t i = 0; i < task.arity; ++i) {
      const htn::Value argument = plan.ArgumentsOf(node)[i];
      Require(htn::IsDefined(argument) && world.IsA(argument, task.variables[i].type),
              "an argument in the plan is not of its type");
    }
  }
  SplitPlain plain;
  htn::Meter meter(1'000'000, nullptr);
  htn::Rehearsal rehearsal(world, &plain, meter);
  const bool works = !rehearsal.Perform(plan) && !rehearsal.Check(tasks);
  if (meter.stopped()) return;
  Require(works, "the plan does not work");
  Require(std::abs(rehearsal.cost() - plan.cost) <= 1e-9 * plan.cost, "the plan's cost is wrong");
}

}  // namespace

void CheckPlanning(const htn::Program& program, htn::World& world, const htn::Method& tasks) {
  using enum htn::Strategy;
  static htn::Planner planner;
  const std::string state = StateOf(world);
  SplitPlain plain;
  htn::Network network(program, tasks);
  double least_cost = INFINITY;
  bool has_no_plan = false;
  for (const htn::Strategy strategy : {kMethodOrder, kAny, kCheapest}) {
    const PlanResult& result =
        planner.Find(network, world,
                     {strategy, {.steps = 2000}, &plain, strategy == kMethodOrder ? size_t{8} : 0});
    has_no_plan |= result.outcome == PlanResult::kNoPlan;
    if (result.outcome != PlanResult::kFound) continue;
    CheckPlan(result.plan, world, tasks);
    least_cost = std::min(least_cost, result.plan.cost);
    if (strategy == kCheapest && result.limit == PlanResult::kNoLimit) {
      Require(result.plan.cost <= least_cost * (1 + 1e-6) + 1e-6, "there is a cheaper plan");
    }
  }
  Require(!has_no_plan || std::isinf(least_cost), "one strategy finds a plan, and another none");
  Require(StateOf(world) == state, "planning has changed the world");
}

}  // namespace wayfarer::fuzz
