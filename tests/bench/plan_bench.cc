// What plans cost: in process, in a server's batch, and on the planning competition's problems.

#include <cmath>
#include <filesystem>
#include <iostream>

#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "clients/cpp/plans.h"
#include "clients/import/text_file.h"
#include "core/htn/game/situation.h"
#include "core/htn/game/spec.h"
#include "core/htn/search/planner.h"
#include "tests/bench/bench.h"
#include "tests/bench/woodcutters.h"
#include "tests/harness/running_server.h"
#include "tests/plan_checker/plan_checker.h"

namespace wayfarer::bench {
namespace {

// Walking is too far, so the traveller calls a taxi, rides and pays.
htn::DomainSpec TaxiDomain() {
  const htn::ParameterSpec who{"a", "Person"}, from{"x", "Place"}, to{"y", "Place"};
  return {.types = {{"Person", "", {"cash", "owes"}}, {"Place", "", {"km"}}},
          .relations = {"At(Person, Place)", "TaxiAt(Place)"},
          .objects = {{"me", "Person", {{"cash", 20}}},
                      {"home", "Place"},
                      {"park", "Place", {{"km", 8}}}},
          .actions = {{"Walk", {who, from, to}, {"At(a, x)"}, {"At(a, x)"}, {"At(a, y)"}},
                      {"Call", {who, from}, {"At(a, x)"}, {}, {"TaxiAt(x)"}},
                      {"Ride", {who, from, to}, {"TaxiAt(x)"}, {"At(a, x)"}, {"At(a, y)"}},
                      {"Pay", {who}, {"a.cash >= 5"}, {}, {}, {"a.cash -= 5"}}},
          .tasks = {{"Travel",
                     {who, from, to},
                     {},
                     {{"OnFoot", {}, {}, {"y.km <= 2"}, {"Walk(a, x, y)"}},
                      {"ByTaxi", {}, {}, {}, {"Call(a, x)", "Ride(a, x, y)", "Pay(a)"}}}}}};
}

absl::StatusOr<Figures> MeasureTaxi() {
  constexpr int kPlans = 500'000;
  WAYFARER_ASSIGN(htn::Domain domain, htn::ReadDomainSpec(TaxiDomain()));
  const htn::Program program(std::move(domain));
  htn::World world(program.domain());
  WAYFARER_TRY(htn::WorldEditor(world).SetRelation("At(me, home)", true));
  WAYFARER_ASSIGN(const htn::Subtask task, htn::ReadGroundTask(world, "Travel(me, home, park)"));
  htn::Network network(program, {.subtasks = {task}});
  htn::Planner planner;
  const htn::PlanOptions options;
  bool right = true;
  const double seconds = MedianSeconds([&] {
    for (int i = 0; i < kPlans; ++i) right &= planner.Find(network, world, options).plan.cost == 3;
  });
  if (!right) return absl::InternalError("a plan was not of three actions");
  return Figures{{"plan_us", 1e6 * seconds / kPlans}};
}

absl::StatusOr<Figures> MeasurePlanBatches(int agents) {
  constexpr int kRounds = 5;
  constexpr int kPlansPerRound = 100'000;
  if (agents < 1) return Invalid("--agents must be at least 1");
  test::RunningServer server;
  WAYFARER_TRY(server.client().Call(WoodcutterDomain()).status());
  const v1::BatchFindPlansRequest request = Woodcutters(agents);
  const int batches = std::clamp(kPlansPerRound / agents, 1, 2000);
  std::array<double, kRounds> times{};
  for (double& seconds : times) {
    seconds = -server.process().CpuSeconds();
    for (int batch = 0; batch < batches; ++batch) {
      WAYFARER_ASSIGN(const auto response, server.client().Call(request));
      if (std::count(response.action_counts().begin(), response.action_counts().end(), 10) !=
          agents) {
        return absl::InternalError("a plan was not of 10 actions");
      }
    }
    seconds += server.process().CpuSeconds();
  }
  std::ranges::sort(times);
  return Figures{{"batch_plan_us", 1e6 * times[kRounds / 2] / (batches * agents)}};
}

// The list's rows are: domain, problem, and then CPU seconds and plan length for each peer.
absl::StatusOr<Figures> MeasureCompetition(const std::filesystem::path& list, double time_limit) {
  WAYFARER_ASSIGN(const std::string table, client::ReadFile(list));
  test::RunningServer server;
  std::map<v1::PlanOutcome, double> outcomes;
  double wrong = 0, slowest = 0, compared = 0, log_ratios = 0;
  for (const client::Line& line : client::LinesOf(table)) {
    const std::vector<std::string> cells = absl::StrSplit(line.text, ',');
    if (cells.size() < 2 || cells[0] == "domain") continue;
    v1::PutDomainRequest put;
    v1::FindPlanRequest request;
    put.set_name("d");
    request.set_domain("d");
    request.mutable_options()->set_time_limit_seconds(time_limit);
    request.mutable_options()->set_with_tree(true);
    WAYFARER_ASSIGN(*put.mutable_hddl(), client::ReadFile(list.parent_path() / cells[0]));
    WAYFARER_ASSIGN(*request.mutable_hddl(), client::ReadFile(list.parent_path() / cells[1]));

    const double before = server.process().CpuSeconds();
    WAYFARER_TRY(Within(cells[0], server.client().Call(put).status()));
    WAYFARER_ASSIGN(const auto response, Within(cells[1], server.client().Call(request)));
    const double seconds = server.process().CpuSeconds() - before;
    const v1::PlanOutcome outcome =
        seconds > time_limit ? v1::PLAN_OUTCOME_OVER_BUDGET : response.plan().outcome();
    ++outcomes[outcome];
    std::cerr << absl::StrFormat("%8.2f ms  %-25s %s\n", 1e3 * seconds,
                                 v1::PlanOutcome_Name(outcome), cells[1]);
    if (outcome != v1::PLAN_OUTCOME_FOUND) continue;
    wrong += CheckHddlPlan(put.hddl(), request.hddl(), client::IpcText(response.plan())) != "valid";
    slowest = std::max(slowest, seconds);
    double fastest_peer = INFINITY;
    for (size_t i = 2; i < cells.size(); i += 2) {
      if (double peer = 0; absl::SimpleAtod(cells[i], &peer)) {
        fastest_peer = std::min(fastest_peer, peer);
      }
    }
    if (std::isinf(fastest_peer)) continue;
    ++compared;
    log_ratios += std::log(seconds / fastest_peer);
  }
  Figures figures = {{"solved", outcomes[v1::PLAN_OUTCOME_FOUND]},
                     {"no_plan", outcomes[v1::PLAN_OUTCOME_NO_PLAN]},
                     {"over_budget", outcomes[v1::PLAN_OUTCOME_OVER_BUDGET]},
                     {"wrong", wrong},
                     {"slowest_solved_s", slowest}};
  if (compared > 0) figures.emplace_back("time_over_fastest_peer", std::exp(log_ratios / compared));
  return figures;
}

}  // namespace

void AddPlanBenchmarks(Command& program) {
  struct PlanBenchArguments {
    int agents = 256;
    std::string list;
    double time_limit = 3;
  };
  Command plan = program.Subcommand("plan", "Times the planner");
  auto& args = plan.Arguments<PlanBenchArguments>();
  Command taxi = plan.Subcommand("taxi", "A plan of three actions, in process");
  Reports(taxi, MeasureTaxi);
  Command batch =
      plan.Subcommand("batch", "The server's CPU for a plan of ten actions, in a batch");
  batch.Optional("--agents", args.agents, "How many a batch has");
  Reports(batch, [&] { return MeasurePlanBatches(args.agents); });
  Command hddl =
      plan.Subcommand("hddl", "The server's CPU to parse, compile and solve HDDL problems");
  hddl.Required("LIST", args.list, "A CSV file of domain and problem files, with peers' results")
      .Optional("--time-limit", args.time_limit, "CPU seconds for each");
  Reports(hddl, [&] { return MeasureCompetition(args.list, args.time_limit); });
}

}  // namespace wayfarer::bench
