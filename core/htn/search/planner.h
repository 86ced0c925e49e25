#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "core/htn/compile/program.h"
#include "core/htn/model/meter.h"
#include "core/htn/model/walking.h"
#include "core/htn/search/explanation.h"
#include "core/htn/search/plan.h"

namespace wayfarer::htn {

class Search;
struct Tactic;

enum class Strategy : uint8_t {
  // The first plan in the author's order: methods as listed, objects as they were added.
  kMethodOrder,
  // Any valid plan, by whichever of several searches gets there first.
  kAny,
  // The cheapest plan, or failing that within the budget, the cheapest that was seen.
  kCheapest,
};

struct Budget {
  int64_t steps = 1'000'000;    // Roughly one for each method, binding or action tried.
  uint32_t depth = UINT32_MAX;  // How deeply compound tasks may nest.
  size_t bytes = size_t{256} << 20;
  Interrupter* interrupter = nullptr;
};

struct PlanOptions {
  Strategy strategy = Strategy::kMethodOrder;
  Budget budget;
  Walking* walking = nullptr;
  size_t attempts_to_explain = 0;
  // The Plan::MethodRanks of a running plan. A plan that does not outrank it is kNotBetter.
  std::optional<std::span<const uint32_t>> running_plan;
};

struct PlanResult {
  enum Outcome : uint8_t { kFound, kNoPlan, kNotBetter, kOverBudget };
  enum Limit : uint8_t { kNoLimit, kSteps, kDepth, kMemory, kInterrupted };

  Outcome outcome = kNoPlan;
  // What ended the search early. With kFound and kCheapest: a cheaper plan may exist.
  Limit limit = kNoLimit;
  Plan plan;  // Empty unless kFound.
  int64_t steps = 0;
  std::vector<Attempt> attempts;  // Those of the first search, in order.
  bool attempts_truncated = false;
};

// Finds plans. Holds scratch memory only, so use one per thread, with any domain. Once warm, a
// small search allocates nothing. The same inputs give the same result unless it is interrupted.
class Planner {
 public:
  Planner();
  ~Planner();

  // The world must be of the network's domain; its values are the same afterwards. The result
  // stays valid until the next call.
  const PlanResult& Find(Network& network, World& world, const PlanOptions& options);

 private:
  struct Job;

  void Run(Job& job, const Tactic& tactic, int64_t steps);
  void RunPortfolio(Job& job, bool method_order_first, int64_t steps);
  void Cheapen(Job& job);

  std::unique_ptr<Search> search_;
  PlanResult result_;
  Plan spare_plan_;
};

}  // namespace wayfarer::htn
