#include "tests/core/htn/scenario.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "core/htn/game/situation.h"
#include "core/htn/hddl/hddl.h"
#include "core/htn/model/text.h"
#include "core/htn/search/rehearsal.h"
#include "gtest/gtest.h"

namespace wayfarer::htn {

Scenario::Scenario(const DomainSpec& spec, const Strings& facts)
    : program_(std::make_unique<Program>(ReadDomainSpec(spec).value())),
      world_(std::make_unique<World>(program_->domain())) {
  for (const std::string& fact : facts) {
    EXPECT_EQ(WorldEditor(*world_).SetRelation(fact, true), absl::OkStatus());
  }
}

Scenario::Scenario(const std::string& hddl_domain, const std::string& hddl_problem)
    : program_(std::make_unique<Program>(ReadHddlDomain(hddl_domain).value())) {
  HddlProblem problem = ReadHddlProblem(program_->domain(), hddl_problem).value();
  world_ = std::make_unique<World>(std::move(problem.world));
  problem_ = std::move(problem.network);
}

const PlanResult& Scenario::Solve(const Strings& tasks, const PlanOptions& options,
                                  const Strings& goal) {
  problem_ = {};
  for (const std::string& task : tasks) {
    problem_.subtasks.push_back(ReadGroundTask(*world_, task).value());
  }
  for (const std::string& text : goal) problem_.goal.push_back(ReadGoal(*world_, text).value());
  return SolveProblem(options);
}

const PlanResult& Scenario::SolveProblem(const PlanOptions& options) {
  Network network(*program_, problem_);
  result_ = &planner_.Find(network, *world_, options);
  return *result_;
}

Strings Scenario::Actions() const {
  Strings actions;
  for (const Plan::Node& node : result_->plan.nodes) {
    if (!node.is_action()) continue;
    actions.push_back(TaskText(*world_, node.task, result_->plan.ArgumentsOf(node)));
  }
  return actions;
}

std::string Scenario::IpcPlan() const {
  const Plan& plan = result_->plan;
  const std::vector<uint32_t> parents = plan.Parents(program_->domain());
  std::string root = "root";
  Strings lines;
  for (const Plan::Node& node : plan.nodes) {
    const size_t id = lines.size();
    std::string task = TaskText(*world_, node.task, plan.ArgumentsOf(node));
    std::ranges::replace(task, '(', ' ');
    std::erase_if(task, [](char c) { return c == ',' || c == ')'; });
    lines.push_back(absl::StrCat(id, " ", task));
    if (!node.is_action()) {
      lines[id] += " -> " + program_->domain().tasks[node.task].methods[node.method].name;
    }
    absl::StrAppend(parents[id] == kNone ? &root : &lines[parents[id]], " ", id);
  }
  std::string actions;
  std::string methods;
  for (size_t i = 0; i < lines.size(); ++i) {
    (plan.nodes[i].is_action() ? actions : methods) += lines[i] + "\n";
  }
  return absl::StrCat("==>\n", actions, root, "\n", methods, "<==\n");
}

Strings Scenario::State() const {
  Strings state;
  for (AtomId atom = 0; atom < world_->atom_count(); ++atom) {
    if (!world_->IsSet(atom)) continue;
    state.push_back(AtomText(*world_, atom));
    if (program_->domain().symbols[world_->SymbolOf(atom)].kind != Symbol::kRelation) {
      state.back() += " = " + NumberText(world_->ValueOf(atom));
    }
  }
  std::ranges::sort(state);
  return state;
}

Strings Scenario::FinalState() {
  Meter meter(INT64_MAX, nullptr);
  Rehearsal rehearsal(*world_, nullptr, meter);
  EXPECT_FALSE(rehearsal.Perform(result_->plan).has_value());
  return State();
}

}  // namespace wayfarer::htn
