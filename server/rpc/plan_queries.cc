#include "server/rpc/plan_queries.h"

#include "core/htn/hddl/hddl.h"
#include "server/rpc/plan_desk.h"
#include "server/runtime/busy.h"
#include "server/runtime/machine.h"

namespace wayfarer::server {
namespace {

constexpr int kAgentsInARun = 128;

int RunsOf(int agents) { return (agents + kAgentsInARun - 1) / kAgentsInARun; }

// Pins the request's domain and map for the whole call, and names their versions in the reply.
template <typename Request, typename Response>
absl::Status PinVersions(PlanCatalogs catalogs, const Request& request, PlanCall& shared,
                         Response& response) {
  WAYFARER_ASSIGN(shared.domain,
                  catalogs.domains.Get(request.domain(), request.min_domain_version()));
  response.set_domain_version(shared.domain->version);
  if (request.map().empty()) {
    return request.has_view() ? Invalid("view: is given, but the request names no map")
                              : absl::OkStatus();
  }
  WAYFARER_ASSIGN(PinnedView at, PinnedView::Of(catalogs.maps, request, shared.call));
  response.set_map_version(shared.map.emplace(std::move(at)).map->version);
  return absl::OkStatus();
}

absl::StatusOr<htn::World> WorldFromProto(const v1::World& message, const PlanCall& shared) {
  htn::World world(shared.domain->program->domain());
  htn::WorldEditor editor(world);
  WAYFARER_TRY(ApplyWorld(message, editor));
  return world;
}

// Takes an agent of a batch, or a single request, which has the same fields.
template <typename Agent>
absl::Status Serve(PlanDesk& desk, const Agent& agent, v1::Plan& out,
                   PackedActions* packed = nullptr) {
  WAYFARER_ASSIGN(htn::Method tasks, NetworkFromProto(agent.tasks(), agent.goal(), desk.world()));
  return desk.Plan(std::move(tasks), agent.running_rank(), out, packed);
}

// Calls serve(desk, index) for each agent, in runs that go in parallel. Each agent finds its desk's
// world exactly as the shared one, so no answer depends on which thread gave it.
template <typename Batch, typename Result, typename ServeAgent>
absl::Status ServeEach(PlanCall& shared, const Batch& batch,
                       google::protobuf::RepeatedPtrField<Result>& results, ServeAgent serve) {
  constexpr int kMostAgents = 65'536;

  const int count = batch.agents_size();
  WAYFARER_TRY(CheckCount("agents", count, 0, kMostAgents));
  WAYFARER_ASSIGN(const htn::World world, WorldFromProto(batch.world(), shared));
  results.Reserve(count);
  while (results.size() < count) results.Add();

  Workers& workers = shared.call.workers();
  std::vector<std::optional<PlanDesk>> desks(workers.count());
  const auto serve_run = [&](int begin, PlanDesk& desk) {
    WAYFARER_TRY(shared.call.CheckRunning());
    htn::WorldEditor editor(desk.world());
    for (int i = begin; i < std::min(begin + kAgentsInARun, count); ++i) {
      absl::Status status = ApplyWorld(batch.agents(i).world(), editor);
      if (status.ok()) status = serve(desk, i);
      editor.Revert();
      if (IsBusy(status)) return status;
      if (!status.ok()) return Within(absl::StrFormat("agents[%d]", i), status);
    }
    return absl::OkStatus();
  };
  std::vector<absl::Status> statuses(RunsOf(count));
  std::atomic<size_t> failed_run = SIZE_MAX;
  workers.ForEach(statuses.size(), [&](size_t run, int worker) {
    if (run > failed_run) return;
    std::optional<PlanDesk>& desk = desks[worker];
    statuses[run] = serve_run(run * kAgentsInARun, desk ? *desk : desk.emplace(shared, world));
    if (!statuses[run].ok()) failed_run = run;
  });
  for (const absl::Status& status : statuses) WAYFARER_TRY(status);
  return absl::OkStatus();
}

absl::StatusOr<htn::HddlProblem> HddlProblemOf(const v1::FindPlanRequest& request,
                                               const DomainVersion& domain) {
  if (request.has_world() || !request.tasks().empty() || !request.goal().empty()) {
    return Invalid("hddl: a problem has its own world, tasks and goal; leave those fields out");
  }
  if (!domain.description.has_hddl()) {
    return Invalid("hddl: domain %s is not written in HDDL; give `world` and `tasks` instead",
                   Quoted(domain.name));
  }
  WAYFARER_ASSIGN(htn::HddlProblem problem,
                  Within("hddl", htn::ReadHddlProblem(domain.program->domain(), request.hddl())));
  if (problem.has_other_metric && request.options().strategy() == v1::PLAN_STRATEGY_CHEAPEST) {
    return Invalid("hddl: the only :metric that can be optimized is `minimize (total-cost)`");
  }
  return problem;
}

}  // namespace

absl::Status Answer(PlanCatalogs catalogs, const v1::FindPlanRequest& request, Call& call,
                    v1::FindPlanResponse& response) {
  const bool for_hddl = !request.hddl().empty();
  PlanCall shared{call};
  WAYFARER_TRY(PinVersions(catalogs, request, shared, response));
  WAYFARER_ASSIGN(shared.settings, PlanSettingsFromProto(request.options(), for_hddl));
  if (for_hddl) {
    WAYFARER_TRY(call.Reserve(request.hddl().size() * kGrowthOfSource, "reading the problem"));
    const double cpu_start = ThreadCpuSeconds();
    WAYFARER_ASSIGN(htn::HddlProblem problem, HddlProblemOf(request, *shared.domain));
    return PlanDesk(shared, std::move(problem.world), cpu_start)
        .Plan(std::move(problem.network), request.running_rank(), *response.mutable_plan());
  }
  WAYFARER_ASSIGN(htn::World world, WorldFromProto(request.world(), shared));
  PlanDesk desk(shared, std::move(world));
  return Serve(desk, request, *response.mutable_plan());
}

absl::Status Answer(PlanCatalogs catalogs, const v1::BatchFindPlansRequest& request, Call& call,
                    v1::BatchFindPlansResponse& response) {
  PlanCall shared{call};
  WAYFARER_TRY(PinVersions(catalogs, request, shared, response));
  WAYFARER_ASSIGN(shared.settings, PlanSettingsFromProto(request.options(), false));
  std::vector<PackedActions> runs(RunsOf(request.agents_size()));
  WAYFARER_TRY(ServeEach(shared, request, *response.mutable_plans(), [&](PlanDesk& desk, int i) {
    return Serve(desk, request.agents(i), *response.mutable_plans(i), &runs[i / kAgentsInARun]);
  }));
  PackedActionsToProto(runs, response);
  return absl::OkStatus();
}

absl::Status Answer(PlanCatalogs catalogs, const v1::CheckPlanRequest& request, Call& call,
                    v1::CheckPlanResponse& response) {
  PlanCall shared{call};
  WAYFARER_TRY(PinVersions(catalogs, request, shared, response));
  WAYFARER_ASSIGN(htn::World world, WorldFromProto(request.world(), shared));
  PlanDesk desk(shared, std::move(world));
  WAYFARER_ASSIGN(const htn::Method actions,
                  NetworkFromProto(request.actions(), request.goal(), desk.world()));
  return desk.Check(actions, *response.mutable_check());
}

absl::Status Answer(PlanCatalogs catalogs, const v1::BatchCheckPlansRequest& request, Call& call,
                    v1::BatchCheckPlansResponse& response) {
  PlanCall shared{call};
  WAYFARER_TRY(PinVersions(catalogs, request, shared, response));
  WAYFARER_TRY(CheckWords(request.words()));
  return ServeEach(shared, request, *response.mutable_checks(), [&](PlanDesk& desk, int i) {
    WAYFARER_ASSIGN(const htn::Method actions,
                    NetworkFromProto(request.agents(i), request.words(), desk.world()));
    return desk.Check(actions, *response.mutable_checks(i));
  });
}

}  // namespace wayfarer::server
