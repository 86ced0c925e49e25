#include <iostream>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "clients/cli/json_line.h"
#include "clients/cli/plan_report.h"
#include "clients/cli/session.h"
#include "clients/cpp/plans.h"
#include "clients/import/planning_files.h"

namespace wayfarer::cli {
namespace {

// What plan and check share. Their file is a request; the command line overrides its fields.
struct RequestArguments {
  void AddTo(Command& command, const std::string& file_name, const std::string& file_help) {
    command.Required("NAME", domain, "The domain")
        .Required(file_name, file, file_help)
        .Flag("--batch", batch, "The file is a batch request, with `agents`")
        .Optional("--map", map, "The map for `distance` and `reachable`");
  }

  template <typename Request>
  absl::StatusOr<Request> Read() const {
    Request request;
    WAYFARER_ASSIGN(std::string hddl, client::ReadPlanningFile(file, request));
    if (!hddl.empty()) {
      if constexpr (std::is_same_v<Request, v1::FindPlanRequest>) {
        request.set_hddl(std::move(hddl));
      } else {
        return Invalid("%s is HDDL, but a %s is needed", file, request.GetDescriptor()->name());
      }
    }
    request.set_domain(domain);
    if (!map.empty()) request.set_map(map);
    return request;
  }

  template <typename Answer>
  static void Print(const Session& session, const Answer& answer, int64_t domain_version) {
    std::cout << (session.json()
                      ? JsonLine(answer, absl::StrCat(R"("domain_version":)", domain_version))
                      : PlanText(answer));
  }

  std::string domain;
  std::string file;
  std::string map;
  bool batch = false;
};

struct PlanArguments : RequestArguments {
  template <typename Request>
  absl::StatusOr<client::ResponseOf<Request>> Send(Session& session, Request& request) const {
    v1::PlanOptions& options = *request.mutable_options();
    if (strategy == "order") options.set_strategy(v1::PLAN_STRATEGY_METHOD_ORDER);
    if (strategy == "any") options.set_strategy(v1::PLAN_STRATEGY_ANY);
    if (strategy == "cheapest") options.set_strategy(v1::PLAN_STRATEGY_CHEAPEST);
    if (seconds) options.set_time_limit_seconds(*seconds);
    if (steps) options.set_max_steps(*steps);
    if (depth) {
      options.set_max_depth(std::clamp<int64_t>(*depth, INT32_MIN, INT32_MAX));
    }
    if (explain) options.set_explain(true);
    if (tree || ipc) options.set_with_tree(true);
    if (state) options.set_with_final_state(true);
    // A CPU second takes longer than a second on a busy server.
    session.AllowSeconds(3 * options.time_limit_seconds());
    return session.client().Call(request);
  }

  void Show(const Session& session, const v1::Plan& plan, int64_t domain_version) const {
    if (ipc && plan.outcome() == v1::PLAN_OUTCOME_FOUND) {
      std::cout << client::IpcText(plan);
    } else {
      Print(session, plan, domain_version);
    }
  }

  absl::Status PlanOne(Session& session) const {
    WAYFARER_ASSIGN(auto request, Read<v1::FindPlanRequest>());
    if (!rank.empty()) request.clear_running_rank();
    for (const absl::string_view word : absl::StrSplit(rank, ',', absl::SkipEmpty())) {
      if (!absl::SimpleAtoi(word, request.mutable_running_rank()->Add())) {
        return Invalid("%s is no rank; write it as --tree prints it, such as 2,0,1", Quoted(rank));
      }
    }
    WAYFARER_ASSIGN(const auto response, Send(session, request));
    Show(session, response.plan(), response.domain_version());
    return absl::OkStatus();
  }

  absl::Status PlanBatch(Session& session) const {
    if (!rank.empty()) return Invalid("in a batch, give each agent its own running_rank");
    WAYFARER_ASSIGN(auto request, Read<v1::BatchFindPlansRequest>());
    WAYFARER_ASSIGN(const auto response, Send(session, request));
    for (const v1::Plan& plan : client::Unpack(response)) {
      Show(session, plan, response.domain_version());
    }
    return absl::OkStatus();
  }

  std::string strategy;
  std::string rank;
  std::optional<double> seconds;
  std::optional<int64_t> steps, depth;
  bool ipc = false, explain = false, tree = false, state = false;
};

void AddPlan(Command plan, Session& session) {
  auto& args = plan.Arguments<PlanArguments>();
  args.AddTo(plan, "PROBLEM", "An HDDL problem, or a FindPlanRequest in JSON or text format");
  plan.Choice("--strategy", args.strategy, {"order", "any", "cheapest"},
              "Which plan: the first in method order, any (the default for HDDL), or the cheapest")
      .Optional("--time-limit", args.seconds, "CPU seconds for the search")
      .Optional("--max-steps", args.steps, "Steps for the search")
      .Optional("--max-depth", args.depth, "How deeply compound tasks may nest")
      .Optional("--outrank", args.rank, "The running plan's rank; only a better plan is printed")
      .Flag("--explain", args.explain, "Tell which methods were tried and which conditions failed")
      .Flag("--tree", args.tree, "Print the decomposition tree too")
      .Flag("--final-state", args.state, "Print the world after the plan too")
      .Flag("--ipc", args.ipc, "Print the plan in the planning competition's format")
      .Does([&] { return args.batch ? args.PlanBatch(session) : args.PlanOne(session); });
}

void AddCheck(Command check, Session& session) {
  auto& args = check.Arguments<RequestArguments>();
  args.AddTo(check, "FILE", "A CheckPlanRequest in JSON or text format");
  check.Does([&] {
    if (args.batch) {
      WAYFARER_ASSIGN(const auto request, args.Read<v1::BatchCheckPlansRequest>());
      WAYFARER_ASSIGN(const auto response, session.client().Call(request));
      for (const v1::PlanCheck& answer : response.checks()) {
        RequestArguments::Print(session, answer, response.domain_version());
      }
      return absl::OkStatus();
    }
    WAYFARER_ASSIGN(const auto request, args.Read<v1::CheckPlanRequest>());
    WAYFARER_ASSIGN(const auto response, session.client().Call(request));
    RequestArguments::Print(session, response.check(), response.domain_version());
    return absl::OkStatus();
  });
}

}  // namespace

void AddPlanCommands(Command& program, Session& session) {
  AddPlan(program.Subcommand("plan", "Finds a plan"), session);
  AddCheck(program.Subcommand("check", "Tells whether the rest of a plan still works"), session);
}

}  // namespace wayfarer::cli
