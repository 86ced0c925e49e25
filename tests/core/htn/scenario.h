#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/htn/game/spec.h"
#include "core/htn/search/planner.h"

namespace wayfarer::htn {

using Strings = std::vector<std::string>;

// A domain and a world to plan in. A mistake in either ends the test program with its message.
class Scenario {
 public:
  explicit Scenario(const DomainSpec& spec, const Strings& facts = {});
  Scenario(const std::string& hddl_domain, const std::string& hddl_problem);

  // Tasks and goals are in the game front end's notation.
  const PlanResult& Solve(const Strings& tasks, const PlanOptions& options = {},
                          const Strings& goal = {});
  const PlanResult& SolveProblem(const PlanOptions& options = {});

  // These describe the latest plan.
  Strings Actions() const;
  std::string IpcPlan() const;
  Strings FinalState();

  // Every fact, and every value that is set as in "LocA.count = 3", sorted.
  Strings State() const;
  World& world() { return *world_; }

 private:
  std::unique_ptr<Program> program_;
  std::unique_ptr<World> world_;
  Method problem_;
  Planner planner_;
  const PlanResult* result_ = nullptr;
};

}  // namespace wayfarer::htn
