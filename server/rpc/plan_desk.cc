#include "server/rpc/plan_desk.h"

#include "core/htn/search/rehearsal.h"
#include "server/runtime/machine.h"

namespace wayfarer::server {

PlanDesk::PlanDesk(PlanCall& shared, htn::World world, std::optional<double> cpu_start)
    : shared_(shared),
      world_(std::move(world)),
      writer_(world_, shared.reply_bytes),
      cpu_start_(cpu_start) {}

bool PlanDesk::CallIsOverdue() const {
  return std::chrono::steady_clock::now() - shared_.began >
         std::chrono::duration<double>(kMostPlanSeconds);
}

// Reading the CPU clock costs more than a small plan, so an agent's time counts from its first
// poll.
bool PlanDesk::ShouldStop() {
  const double now = ThreadCpuSeconds();
  if (!cpu_start_) cpu_start_ = now;
  return now - *cpu_start_ >= shared_.settings.seconds || shared_.call.cancelled() ||
         PathStepsAreSpent() || CallIsOverdue();
}

absl::Status PlanDesk::Begin(const htn::Method& network) {
  if (shared_.map) {
    walking_.emplace(*shared_.map, shared_.call);
  } else if (shared_.domain->description.info().needs_map() || htn::NeedsMap(network.goal)) {
    return Invalid("map: a formula asks `distance` or `reachable`, so name a map");
  }
  return absl::OkStatus();
}

absl::Status PlanDesk::Finish() {
  const bool took_long = std::exchange(cpu_start_, std::nullopt).has_value();
  if (took_long || PathStepsAreSpent()) WAYFARER_TRY(shared_.call.CheckRunning());
  WAYFARER_ASSIGN(const size_t growth, writer_.Finish());
  return growth == 0 ? absl::OkStatus() : shared_.call.Reserve(growth, "the plans");
}

absl::Status PlanDesk::Plan(htn::Method tasks, absl::Span<const uint32_t> running_rank,
                            v1::Plan& out, PackedActions* packed) {
  thread_local htn::Planner planner;
  WAYFARER_TRY(Begin(tasks));
  const PlanSettings& settings = shared_.settings;
  htn::PlanOptions options = settings.options;
  options.walking = walking();
  options.budget.interrupter = this;
  options.budget.bytes = std::min(options.budget.bytes, shared_.call.scratch_bytes());
  if (!running_rank.empty()) options.running_plan.emplace(running_rank.data(), running_rank.size());
  htn::Network network(*shared_.domain->program, std::move(tasks));
  const htn::PlanResult& found = planner.Find(network, world_, options);
  static const htn::PlanResult kOutOfPathSteps{htn::PlanResult::kOverBudget,
                                               htn::PlanResult::kSteps};
  const htn::PlanResult& result = PathStepsAreSpent() ? kOutOfPathSteps : found;

  writer_.WriteResult(result, out);
  if (packed != nullptr) {
    writer_.WriteActions(result.plan, *packed);
  } else {
    writer_.WriteActions(result.plan, out);
  }
  if (settings.with_tree) writer_.WriteTree(result.plan, out);
  if (settings.with_final_state && result.outcome == htn::PlanResult::kFound) {
    // The search has already done all this work once, within its budget.
    WAYFARER_TRY(Begin(network.tasks()));
    htn::Meter unlimited(INT64_MAX, nullptr);
    htn::Rehearsal rehearsal(world_, walking(), unlimited);
    if (!rehearsal.Perform(result.plan)) writer_.WriteState(*out.mutable_final_state());
  }
  return Finish();
}

absl::Status PlanDesk::Check(const htn::Method& actions, v1::PlanCheck& out) {
  WAYFARER_TRY(Begin(actions));
  constexpr int64_t kMostSteps = 10'000'000;
  htn::Meter meter(kMostSteps, this);
  htn::Rehearsal rehearsal(world_, walking(), meter);
  std::optional<htn::Failure> failure;
  size_t step = 0;
  while (step < actions.subtasks.size() && !(failure = rehearsal.Perform(actions.subtasks[step]))) {
    ++step;
  }
  if (!failure) failure = rehearsal.Check(actions);
  const bool over_budget = meter.stopped() || PathStepsAreSpent();
  out.set_valid(!failure);
  out.set_cost(rehearsal.cost());
  if (failure) {
    out.set_failed_step(step);
    writer_.WriteFailure(*failure, *out.mutable_condition());
  }
  WAYFARER_TRY(Finish());
  if (!over_budget) return absl::OkStatus();
  return absl::ResourceExhaustedError(absl::StrFormat(
      "checking takes more than its limit of %d steps or %g seconds; send fewer actions",
      kMostSteps, shared_.settings.seconds));
}

}  // namespace wayfarer::server
