// The survey's rows for PlannerService.

#include "clients/cpp/plans.h"

#include "absl/strings/substitute.h"
#include "core/htn/hddl/hddl.h"
#include "core/htn/search/rehearsal.h"
#include "server/convert/domains.h"
#include "server/convert/situations.h"
#include "tests/bench/survey/survey.h"
#include "tests/bench/woodcutters.h"
#include "tests/harness/messages.h"

namespace wayfarer::bench {
namespace {

using SharedProgram = std::shared_ptr<const htn::Program>;

SharedProgram Compiled(const v1::PutDomainRequest& put) {
  return std::make_shared<const htn::Program>(server::DomainFromProto(put).value());
}

SharedProgram StoreDomain(test::RunningServer& server, const v1::PutDomainRequest& put) {
  std::ignore = server.client().Call(put).value();
  return Compiled(put);
}

// A chain of tasks, each with two methods and an action of its own.
v1::PutDomainRequest ChainDomain(const std::string& name, int tasks) {
  std::string text = "types {name: 'Npc' properties: 'energy'} relations: 'Ready(Npc)'";
  for (int i = 0; i < tasks; ++i) {
    absl::SubstituteAndAppend(&text, R"(
      actions {name: 'Act$0' parameters {name: 'n' type: 'Npc'}
               preconditions: 'n.energy > $0' effects {assign: 'n.energy -= 1' add: 'Ready(n)'}}
      tasks {name: 'Do$0' parameters {name: 'n' type: 'Npc'}
             methods {name: 'Done' preconditions: 'Ready(n)'}
             methods {name: 'Next' subtasks: ['Act$0(n)', 'Do$1(n)']}})",
                              i, (i + 1) % tasks);
  }
  v1::PutDomainRequest put;
  put.set_name(name);
  *put.mutable_domain() = test::Parsed<v1::Domain>(text);
  return put;
}

// The agents of a batch one by one, each in the shared world with its own differences.
template <typename Batch, typename Serve>
std::function<void(size_t)> InCore(SharedProgram program, Batch batch, Serve serve) {
  return [program = std::move(program), batch = std::move(batch), serve](size_t) {
    htn::World world(program->domain());
    htn::WorldEditor shared(world);
    server::ApplyWorld(batch.world(), shared).IgnoreError();
    htn::WorldEditor own(world);
    for (const auto& agent : batch.agents()) {
      server::ApplyWorld(agent.world(), own).IgnoreError();
      serve(*program, batch, agent, world);
      own.Revert();
    }
  };
}

void PlanInCore(const htn::Program& program, htn::Method tasks, htn::World& world,
                htn::Strategy strategy) {
  static htn::Planner planner;
  htn::Network network(program, std::move(tasks));
  if (planner.Find(network, world, {strategy}).outcome != htn::PlanResult::kFound) {
    throw std::runtime_error("no plan was found");
  }
}

void PlanAgent(const htn::Program& program, const v1::BatchFindPlansRequest&,
               const v1::AgentTasks& agent, htn::World& world) {
  PlanInCore(program, server::NetworkFromProto(agent.tasks(), agent.goal(), world).value(), world,
             htn::Strategy::kMethodOrder);
}

void CheckAgent(const htn::Program&, const v1::BatchCheckPlansRequest& batch,
                const v1::AgentActions& agent, htn::World& world) {
  const htn::Method steps = server::NetworkFromProto(agent, batch.words(), world).value();
  htn::Meter meter(INT64_MAX, nullptr);
  htn::Rehearsal rehearsal(world, nullptr, meter);
  for (const htn::Subtask& action : steps.subtasks) {
    if (rehearsal.Perform(action)) throw std::runtime_error("a plan is not valid");
  }
}

// A batch's first agent as a request of its own, but for its tasks or actions.
template <typename Request, typename Batch>
Request Alone(const Batch& batch) {
  Request request;
  request.set_domain(batch.domain());
  *request.mutable_world() = batch.world();
  request.mutable_world()->MergeFrom(batch.agents(0).world());
  return request;
}

v1::BatchCheckPlansRequest ChecksOf(Survey& survey, const v1::BatchFindPlansRequest& batch) {
  v1::BatchCheckPlansRequest checks;
  checks.set_domain(batch.domain());
  *checks.mutable_world() = batch.world();
  const v1::BatchFindPlansResponse plans = survey.server().client().Call(batch).value();
  *checks.mutable_words() = plans.words();
  for (const std::span<const uint32_t> actions : client::PackedActionsOf(plans)) {
    v1::AgentActions& agent = *checks.add_agents();
    *agent.mutable_world() = batch.agents(checks.agents_size() - 1).world();
    agent.mutable_packed_actions()->Add(actions.begin(), actions.end());
  }
  return checks;
}

Trial CorridorTrial(Survey& survey, int rooms) {
  v1::PutDomainRequest put;
  put.set_name("corridor");
  put.set_hddl(R"((define (domain corridor) (:types room)
    (:predicates (at ?r - room) (door ?a ?b - room))
    (:task reach :parameters (?goal - room))
    (:method there :parameters (?goal - room) :task (reach ?goal) :precondition (at ?goal))
    (:method onward :parameters (?goal ?a ?b - room) :task (reach ?goal)
      :ordered-subtasks (and (go ?a ?b) (reach ?goal)))
    (:action go :parameters (?a ?b - room) :precondition (and (at ?a) (door ?a ?b))
      :effect (and (not (at ?a)) (at ?b)))))");
  std::string objects = "r0";
  std::string doors;
  for (int i = 1; i < rooms; ++i) {
    absl::StrAppend(&objects, " r", i);
    absl::SubstituteAndAppend(&doors, "(door r$0 r$1) (door r$1 r$0) ", i - 1, i);
  }
  v1::FindPlanRequest request;
  request.set_domain(put.name());
  request.set_hddl(
      absl::Substitute("(define (problem p) (:domain corridor) (:objects $0 - room) "
                       "(:htn :ordered-subtasks (reach r$1)) (:init (at r0) $2))",
                       objects, rooms - 1, doors));
  return {absl::StrCat(rooms, " rooms"),
          [program = StoreDomain(survey.server(), put), text = request.hddl()](size_t) {
            htn::HddlProblem problem = htn::ReadHddlProblem(program->domain(), text).value();
            PlanInCore(*program, std::move(problem.network), problem.world, htn::Strategy::kAny);
          },
          Calls::Of(request),
          {"plan", put.name(), survey.File(request.hddl()), "--ipc"}};
}

void SurveyDomains(Survey& survey) {
  constexpr Sizes kTasks = {5, 50, 500};
  const auto tasks_text = [](int tasks) { return absl::StrCat(tasks, " tasks"); };
  survey.AddForCatalog("PutDomain, `domain put`", kTasks, [&](int tasks) {
    const v1::PutDomainRequest put = ChainDomain("d", tasks);
    return Trial{tasks_text(tasks),
                 [put](size_t) { Compiled(put); },
                 Calls::Of(put),
                 {"domain", "put", "d", survey.JsonFile(put.domain())}};
  });
  survey.AddForCatalog("GetDomain, `domain get`", kTasks, [&](int tasks) {
    StoreDomain(survey.catalog_server(), ChainDomain("d", tasks));
    return Trial{.input = tasks_text(tasks),
                 .calls = Calls::Of(test::Parsed<v1::GetDomainRequest>("name: 'd'")),
                 .command = {"domain", "get", "d", "--source"}};
  });
  survey.AddForCatalog("DeleteDomain, `domain delete`", kTasks, [&](int tasks) {
    return Trial{.input = tasks_text(tasks),
                 .calls = Calls::Of(test::Parsed<v1::DeleteDomainRequest>("name: 'd'")),
                 .command = {"domain", "delete", "d"},
                 .before = Calls::Of(ChainDomain("d", tasks))};
  });
  survey.AddForCatalog(
      "ListDomains, `domain list`", {2, 20, 200}, [&, stored = 0](int count) mutable {
        for (; stored < count; ++stored) {
          StoreDomain(survey.catalog_server(), ChainDomain(std::to_string(stored), kTasks[0]));
        }
        return Trial{.input = absl::StrCat(count, " domains"),
                     .calls = Calls::Of(v1::ListDomainsRequest()),
                     .command = {"domain", "list"}};
      });
}

}  // namespace

void SurveyPlans(Survey& survey) {
  constexpr Sizes kPlaces = {2, 10, 100};
  constexpr Sizes kAgents = {16, 256, 2560};
  SurveyDomains(survey);
  const SharedProgram program = StoreDomain(survey.server(), WoodcutterDomain());
  const std::string domain = WoodcutterDomain().name();
  survey.Add("FindPlan, `plan`", kPlaces, [&](int places) {
    const v1::BatchFindPlansRequest batch = Woodcutters(1, places);
    auto request = Alone<v1::FindPlanRequest>(batch);
    *request.mutable_tasks() = batch.agents(0).tasks();
    return Trial{absl::StrCat(5 * places, " facts"),
                 InCore(program, batch, PlanAgent),
                 Calls::Of(request),
                 {"plan", domain, survey.JsonFile(request)}};
  });
  survey.Add("FindPlan for HDDL", {10, 100, 1000},
             [&](int rooms) { return CorridorTrial(survey, rooms); });
  survey.Add("BatchFindPlans, `plan --batch`", kAgents, [&](int agents) {
    const v1::BatchFindPlansRequest batch = Woodcutters(agents);
    return Trial{absl::StrCat(agents, " agents"),
                 InCore(program, batch, PlanAgent),
                 Calls::Of(batch),
                 {"plan", domain, "--batch", survey.JsonFile(batch)}};
  });
  survey.Add("CheckPlan, `check`", kPlaces, [&](int places) {
    const v1::BatchFindPlansRequest planned = Woodcutters(1, places);
    const v1::BatchCheckPlansRequest batch = ChecksOf(survey, planned);
    auto request = Alone<v1::CheckPlanRequest>(batch);
    *request.mutable_actions() =
        client::Unpack(survey.server().client().Call(planned).value())[0].actions();
    return Trial{absl::StrCat(5 * places, " facts"),
                 InCore(program, batch, CheckAgent),
                 Calls::Of(request),
                 {"check", domain, survey.JsonFile(request)}};
  });
  survey.Add("BatchCheckPlans, `check --batch`", kAgents, [&](int agents) {
    const v1::BatchCheckPlansRequest batch = ChecksOf(survey, Woodcutters(agents));
    return Trial{absl::StrCat(agents, " agents"),
                 InCore(program, batch, CheckAgent),
                 Calls::Of(batch),
                 {"check", domain, "--batch", survey.JsonFile(batch)}};
  });
}

}  // namespace wayfarer::bench
