// The survey's rows for AvoidanceService.

#include "clients/cpp/steps.h"

#include "core/avoid/stepper.h"
#include "server/convert/agents.h"
#include "tests/bench/survey/survey.h"

namespace wayfarer::bench {
namespace {

constexpr double kAgentRadius = 0.4;
constexpr double kAgentSpeed = 0.15;

std::string CentreText(Cell cell) { return absl::StrCat(cell.x + 0.5, ",", cell.y + 0.5); }

void AddAgent(Cell start, Cell goal, v1::AgentGroup& group) {
  v1::Agent& agent = *group.add_agents();
  agent.mutable_position()->set_x(start.x + 0.5);
  agent.mutable_position()->set_y(start.y + 0.5);
  agent.mutable_goal()->set_x(goal.x + 0.5);
  agent.mutable_goal()->set_y(goal.y + 0.5);
  agent.set_radius(kAgentRadius);
  agent.set_speed(kAgentSpeed);
}

void AddAgent(Cell start, Cell goal, v1::PackedAgentGroup& group) {
  if (group.radii().empty()) {
    group.add_radii(kAgentRadius);
    group.add_speeds(kAgentSpeed);
  }
  for (const int number : {start.x, start.y}) group.add_positions(number + 0.5);
  for (const int number : {goal.x, goal.y}) group.add_goals(number + 0.5);
}

// A tick of routed agents that are under way, in instances of up to 500.
template <typename Request>
Trial TickTrial(Survey& survey, int agents) {
  constexpr int kInAGroup = 500;
  constexpr int kTicksBefore = 5;
  const Arena& arena = survey.ArenaOf(kMapSides[1]);
  Request request;
  request.set_map(arena.name);
  for (int i = 0; i < agents; ++i) {
    if (i % kInAGroup == 0) request.add_groups();
    const Cell start = arena.AnyCell();
    AddAgent(start, arena.AnyCell(), *request.mutable_groups(i / kInAGroup));
  }
  avoid::World world = {&arena.indexed};
  for (int tick = 0; tick < kTicksBefore; ++tick) {
    auto response = survey.server().client().Call(request).value();
    world.map_version = response.map_version();
    client::CarryOver(response, request);
  }
  std::vector<avoid::Group> groups;
  for (const auto& group : request.groups()) {
    groups.push_back(server::GroupFromProto(group, &arena.indexed.map()).value());
  }
  Trial trial = {absl::StrCat(agents, " agents"),
                 [world, groups, stepped = groups](size_t) mutable {
                   static avoid::Stepper stepper;
                   Workers this_thread;
                   stepped = groups;
                   stepper.Step(world, absl::MakeSpan(stepped), this_thread).IgnoreError();
                 },
                 Calls::Of(request)};
  if (std::is_same_v<Request, v1::StepAgentsRequest>) {
    trial.command = {"scene", survey.JsonFile(request), "--ticks=1"};
  }
  return trial;
}

}  // namespace

void SurveySteps(Survey& survey) {
  survey.Add("StepAgents, `scene`", {10, 500, 5000},
             [&](int agents) { return TickTrial<v1::StepAgentsRequest>(survey, agents); });
  survey.Add("BatchStepAgents", {10, 5000, 50'000},
             [&](int agents) { return TickTrial<v1::BatchStepAgentsRequest>(survey, agents); });
  survey.Add("`walk`, 100 ticks", {1, 20, 200}, [&](int agents) {
    const Arena& arena = survey.ArenaOf(kMapSides[1]);
    Trial trial = {.input = absl::StrCat(agents, agents == 1 ? " agent" : " agents"),
                   .command = {"walk", arena.name, "--ticks=100", "--speed=0.15"}};
    for (int i = 0; i < 2 * agents; ++i) trial.command.push_back(CentreText(arena.AnyCell()));
    return trial;
  });
}

}  // namespace wayfarer::bench
