#include <set>

#include "clients/cpp/steps.h"
#include "tests/scenes/referee.h"
#include "tests/soak/errands.h"

namespace wayfarer::soak {
namespace {

using avoid::Agent;
using avoid::Vec2;

// Each has a cell to itself.
std::vector<Agent> AnyAgents(const SoakedMap& map, const test::PlainModel& model,
                             test::Dice& dice) {
  const auto centre = [](Cell cell) { return Vec2{cell.x + 0.5, cell.y + 0.5}; };
  std::vector<Agent> agents;
  std::set<size_t> taken;
  for (int tries = dice.Between(1, dice.Chance(0.1) ? 400 : 30); tries > 0; --tries) {
    const Cell cell = map.AnyCell(dice);
    if (!model.Fits(cell) || !taken.insert(model.PlaceOf(cell)).second) continue;
    agents.push_back({centre(cell), centre(map.AnyCell(dice)), 0.1 * dice.Between(2, 4),
                      0.1 * dice.Between(1, 5)});
  }
  return agents;
}

void Add(const Agent& agent, v1::AgentGroup& group) {
  v1::Agent& added = *group.add_agents();
  added.mutable_position()->set_x(agent.position.x);
  added.mutable_position()->set_y(agent.position.y);
  added.mutable_goal()->set_x(agent.goal.x);
  added.mutable_goal()->set_y(agent.goal.y);
  added.set_radius(agent.radius);
  added.set_speed(agent.speed);
}

void Add(const Agent& agent, v1::PackedAgentGroup& group) {
  for (const double number : {agent.position.x, agent.position.y}) group.add_positions(number);
  for (const double number : {agent.goal.x, agent.goal.y}) group.add_goals(number);
  group.add_radii(agent.radius);
  group.add_speeds(agent.speed);
}

Vec2 PositionOf(const v1::GroupStep& step, int i) {
  return {step.agents().at(i).position().x(), step.agents().at(i).position().y()};
}

Vec2 PositionOf(const v1::PackedGroupStep& step, int i) {
  return {step.positions().at(2 * i), step.positions().at(2 * i + 1)};
}

// Moves the agents as the reply says. One that a new version has walled in may leave as it likes.
template <typename Step>
void FollowSteps(Player& player, const Step& step, const test::PlainModel& model,
                 std::vector<Agent>& agents) {
  const Map walls = test::MapOf(OpenRows(model));
  const avoid::Referee referee(&walls, {});
  int moved = 0;
  for (int i = 0; Agent & agent : agents) {
    const Vec2 from = std::exchange(agent.position, PositionOf(step, i++));
    if (referee.Crosses(from, from, agent.radius)) continue;
    const double length = Length(agent.position - from);
    Require(length <= agent.speed * (1 + 1e-4), "a step is ", length, " long, at speed ",
            agent.speed);
    Require(!referee.Crosses(from, agent.position, agent.radius), "a step enters a wall");
    moved += length > 0 ? 1 : 0;
  }
  player.Checked("steps", moved);
}

template <typename Request>
void Walk(Player& player, Holdings& holdings) {
  constexpr int kTicks = 5;
  MapVisit visit(player, holdings);
  visit.view.clear_agent_size();
  std::vector<Agent> agents =
      AnyAgents(visit.map, visit.before.content->Seen(visit.view), player.dice());
  auto request = visit.NewRequest<Request>();
  request.mutable_settings()->set_routing(player.dice().Chance(0.7));
  if (player.dice().Chance(0.3)) {
    request.mutable_settings()->set_mode(v1::STEP_MODE_ROTATING);
  } else {
    request.mutable_settings()->set_max_neighbours(32);
  }
  auto& group = *request.add_groups();
  *group.mutable_view() = visit.view;
  for (const Agent& agent : agents) Add(agent, group);
  for (int tick = 0; tick < kTicks; ++tick) {
    auto response = player.Ask(request, visit.map.lasting());
    if (!response) continue;
    FollowSteps(player, response->groups().at(0), visit.ModelFor(*response), agents);
    const double overlap = avoid::DeepestOverlap(agents);
    Require(overlap < 0.01 || response->map_version() != visit.before.version, "agents on ",
            visit.map.name(), " overlap by ", overlap);
    client::CarryOver(*response, request);
  }
}

}  // namespace

void StepAgents(Player& player, Holdings& holdings) {
  if (player.dice().Chance(0.5)) return Walk<v1::StepAgentsRequest>(player, holdings);
  Walk<v1::BatchStepAgentsRequest>(player, holdings);
}

}  // namespace wayfarer::soak
