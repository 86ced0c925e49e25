#include "core/htn/search/planner.h"

#include <algorithm>

#include "core/htn/search/portfolio.h"
#include "core/htn/search/search.h"

namespace wayfarer::htn {

constexpr Tactic kInMethodOrder = {.style = Style::kAsWritten};

struct Planner::Job {
  Network& network;
  World& world;
  const PlanOptions& options;
  Meter meter;
  Diary* diary = nullptr;
  size_t most_bytes = 0;
};

Planner::Planner() : search_(std::make_unique<Search>()) {}
Planner::~Planner() = default;

const PlanResult& Planner::Find(Network& network, World& world, const PlanOptions& options) {
  constexpr size_t kBytesWorthKeeping = 1 << 20;
  if (result_.plan.nodes.capacity() * sizeof(Plan::Node) > kBytesWorthKeeping) result_ = {};
  result_.outcome = PlanResult::kOverBudget;
  result_.attempts.clear();
  const int64_t steps = options.budget.steps;
  Job job{network, world, options, Meter(steps, options.budget.interrupter)};
  std::unique_ptr<Diary> diary;
  if (options.attempts_to_explain > 0) {
    diary = std::make_unique<Diary>(world, options.walking, options.attempts_to_explain,
                                    result_.attempts);
    job.diary = diary.get();
  }

  switch (options.strategy) {
    case Strategy::kMethodOrder:
      Run(job, kInMethodOrder, steps);
      break;
    case Strategy::kAny:
      RunPortfolio(job, false, steps);
      break;
    case Strategy::kCheapest:
      Cheapen(job);
      break;
  }

  if (result_.outcome == PlanResult::kFound && options.running_plan &&
      !std::ranges::lexicographical_compare(result_.plan.MethodRanks(), *options.running_plan)) {
    result_.outcome = PlanResult::kNotBetter;
  }
  if (result_.outcome != PlanResult::kFound) result_.plan.Clear();
  result_.steps = std::min(job.meter.spent(), steps);
  result_.attempts_truncated = diary != nullptr && diary->truncated();
  if (job.most_bytes > kBytesWorthKeeping) {
    search_ = std::make_unique<Search>();
    spare_plan_ = {};
  }
  return result_;
}

// Searches for up to `steps` more, for a first plan or else a cheaper one, and updates the result.
void Planner::Run(Job& job, const Tactic& tactic, int64_t steps) {
  const Budget& budget = job.options.budget;
  const bool has_plan = result_.outcome == PlanResult::kFound;
  job.meter.SetLimit(job.meter.spent() + std::min(steps, budget.steps - job.meter.spent()));
  const Search::Result end = search_->Run(
      {job.network, job.world, job.options.walking, job.meter, std::exchange(job.diary, nullptr),
       budget.depth, budget.bytes, has_plan ? result_.plan.cost : kUndefined},
      tactic, has_plan ? spare_plan_ : result_.plan);
  job.most_bytes = std::max(job.most_bytes, search_->bytes());

  result_.limit = PlanResult::kNoLimit;
  switch (end) {
    case Search::Result::kFound:
      // Summed in another order, an equal cost can look lower to the search by a rounding error.
      if (has_plan && spare_plan_.cost < result_.plan.cost) std::swap(result_.plan, spare_plan_);
      result_.outcome = PlanResult::kFound;
      break;
    case Search::Result::kExhausted:
      if (!has_plan) result_.outcome = PlanResult::kNoPlan;
      break;
    case Search::Result::kTooDeep:
      result_.limit = PlanResult::kDepth;
      break;
    case Search::Result::kOutOfMemory:
      result_.limit = PlanResult::kMemory;
      break;
    case Search::Result::kStopped:
      result_.limit = job.meter.overflowed()    ? PlanResult::kMemory
                      : job.meter.interrupted() ? PlanResult::kInterrupted
                                                : PlanResult::kSteps;
      break;
  }
}

// Restarts with one tactic after another until one settles the matter or `steps` are spent in all.
void Planner::RunPortfolio(Job& job, bool method_order_first, int64_t steps) {
  constexpr int64_t kStepsInMethodOrder = 100'000;
  const auto is_settled = [&] {
    return result_.limit != PlanResult::kSteps && result_.limit != PlanResult::kMemory;
  };
  if (method_order_first) {
    Run(job, kInMethodOrder, std::min(steps, kStepsInMethodOrder));
    if (is_settled()) return;
  }
  Portfolio portfolio;
  do {
    Run(job, portfolio.Next(), steps - job.meter.spent());
    if (result_.limit == PlanResult::kMemory && !portfolio.NoteOutOfMemory()) return;
  } while (!is_settled() && job.meter.spent() < steps);
}

// Some plan comes first, to have one when the budget ends and to bound the search for the cheapest.
void Planner::Cheapen(Job& job) {
  constexpr int64_t kMostStepsForAFirstPlan = 20'000'000;
  constexpr int64_t kStepsForAQuickProof = 100'000;
  constexpr int64_t kMostStepsForBetterPlans = 4'000'000;
  constexpr Tactic kByCost = {.by_cost = true};
  const int64_t steps = job.options.budget.steps;
  RunPortfolio(job, true, std::min(steps / 2, kMostStepsForAFirstPlan));
  if (result_.outcome == PlanResult::kNoPlan || result_.limit == PlanResult::kInterrupted) return;
  Run(job, kByCost, std::min(steps / 8, kStepsForAQuickProof));
  if (result_.limit != PlanResult::kSteps && result_.limit != PlanResult::kMemory) return;

  // The proof may not finish at all, so first look for better plans by branch and bound.
  const int64_t end = job.meter.spent() + std::min(steps / 8, kMostStepsForBetterPlans);
  for (double cost = Analysis::kEndless;
       result_.outcome == PlanResult::kFound && result_.plan.cost < cost;) {
    cost = result_.plan.cost;
    Run(job, kInMethodOrder, end - job.meter.spent());
  }
  Run(job, kByCost, steps);
}

}  // namespace wayfarer::htn
