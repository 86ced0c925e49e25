#include "server/convert/agents.h"

#include "core/avoid/checks.h"
#include "core/avoid/state_bytes.h"

namespace wayfarer::server {
namespace {

using avoid::Agent;
using avoid::kStateBytes;
using avoid::Vec2;

// Core's enums have the API's numbers.
static_assert(static_cast<int>(avoid::Outcome::kOverBudget) == v1::StepOutcome_MAX &&
              static_cast<int>(avoid::Blocker::kAgent) == v1::BLOCKER_AGENT &&
              static_cast<int>(avoid::Side::kRight) == v1::SIDE_RIGHT);

absl::StatusOr<Vec2> PlaceFromProto(absl::string_view field, const v1::Point& point) {
  WAYFARER_TRY(CheckGiven(field, point));
  return Vec2{point.x(), point.y()};
}

void PlaceToProto(Vec2 place, v1::Point& out) {
  out.set_x(place.x);
  out.set_y(place.y);
}

absl::StatusOr<avoid::Circle> CircleFromProto(const v1::Circle& circle) {
  WAYFARER_ASSIGN(const Vec2 centre, PlaceFromProto("centre", circle.centre()));
  return avoid::Circle{centre, circle.radius()};
}

absl::StatusOr<avoid::Polygon> PolygonFromProto(const v1::Polygon& polygon) {
  return EachFromProto("corners", polygon.corners(), avoid::kMaxGroupEdges,
                       [](const v1::Point& corner) { return PlaceFromProto("corner", corner); });
}

// All of a group but its agents.
template <typename Message>
absl::StatusOr<avoid::Group> SurroundingsFromProto(const Message& message, const Map* map) {
  avoid::Group group;
  const v1::View& view = message.view();
  if (view.has_agent_size()) {
    return Invalid("view.agent_size: has no use in a step, where each agent has a radius");
  }
  if (!view.closed_doors().empty() || !view.blocked().empty()) {
    if (map == nullptr) return Invalid("view: closes cells, but the request names no map");
    WAYFARER_ASSIGN(ViewSpec spec, ViewFromProto(view, *map));
    group.closed_doors = std::move(spec.closed_doors);
    group.blocked = std::move(spec.blocked);
  }
  WAYFARER_ASSIGN(group.circles, EachFromProto("circles", message.circles(), avoid::kMaxGroupEdges,
                                               CircleFromProto));
  WAYFARER_ASSIGN(group.polygons, EachFromProto("polygons", message.polygons(),
                                                avoid::kMaxGroupEdges, PolygonFromProto));
  return group;
}

absl::StatusOr<Agent> AgentFromProto(const v1::Agent& message) {
  if (!message.has_speed()) return Invalid("speed: is missing");
  WAYFARER_TRY(CheckEnum("first_side", message.first_side(), v1::Side_descriptor()));
  Agent agent = {.radius = message.radius(),
                 .speed = message.speed(),
                 .arrival_radius = message.arrival_radius(),
                 .priority = message.priority(),
                 .ignored_layers = message.ignored_layers(),
                 .unyielding = message.unyielding(),
                 .first_side = static_cast<avoid::Side>(message.first_side())};
  if (message.has_layers()) agent.layers = message.layers();
  WAYFARER_ASSIGN(agent.position, PlaceFromProto("position", message.position()));
  WAYFARER_ASSIGN(agent.goal, PlaceFromProto("goal", message.goal()));
  if (message.state().size() == kStateBytes) {
    avoid::ReadState(message.state().data(), agent.state);
  } else if (!message.state().empty()) {
    return Invalid("state: has %d bytes, but a step returns %d", message.state().size(),
                   kStateBytes);
  }
  return agent;
}

// Sets one member of each agent from a list of a value for each, one for all, or none.
template <typename Value, typename Member>
absl::Status ReadColumn(absl::string_view field,
                        const google::protobuf::RepeatedField<Value>& values, Member Agent::*member,
                        std::vector<Agent>& agents) {
  if (values.empty()) return absl::OkStatus();
  if (values.size() != 1 && values.size() != std::ssize(agents)) {
    return Invalid("%s: %d are given for %d agents; give one for each, or one for all", field,
                   values.size(), agents.size());
  }
  const Value* value = values.data();
  for (Agent& agent : agents) {
    agent.*member = static_cast<Member>(*value);
    value += values.size() != 1;
  }
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<avoid::Settings> StepSettingsFromProto(const v1::StepSettings& message,
                                                      const Map* map) {
  WAYFARER_TRY(CheckEnum("settings.mode", message.mode(), v1::StepMode_descriptor()));
  if (message.routing() && map == nullptr) {
    return Invalid("settings.routing: needs a map, but the request names none");
  }
  if (message.has_time_horizon() && message.time_horizon() == 0) {
    return Invalid("settings.time_horizon: must be above 0; leave it out for the default");
  }
  if (message.has_neighbour_distance() && message.neighbour_distance() == 0) {
    return Invalid("settings.neighbour_distance: must be above 0; leave it out for the default");
  }
  avoid::Settings settings = {.time_horizon = message.time_horizon(),
                              .neighbour_distance = message.neighbour_distance()};
  if (message.mode() == v1::STEP_MODE_ROTATING) {
    if (message.has_max_neighbours() || message.has_time_horizon() ||
        message.has_neighbour_distance()) {
      return Invalid(
          "settings: max_neighbours, time_horizon and neighbour_distance are for crowds, not for "
          "the rotating rule");
    }
    settings.mode = avoid::Mode::kRotating;
  }
  if (message.has_time_step()) settings.time_step = message.time_step();
  if (message.has_routing()) settings.routing = message.routing();
  if (message.has_patience()) settings.patience = message.patience();
  if (message.has_angle()) settings.angle = message.angle();
  if (message.has_max_neighbours()) settings.max_neighbours = message.max_neighbours();
  return settings;
}

absl::StatusOr<avoid::Group> GroupFromProto(const v1::AgentGroup& message, const Map* map) {
  WAYFARER_ASSIGN(avoid::Group group, SurroundingsFromProto(message, map));
  WAYFARER_ASSIGN(group.agents, EachFromProto("agents", message.agents(), avoid::kMaxGroupAgents,
                                              AgentFromProto));
  return group;
}

absl::StatusOr<avoid::Group> GroupFromProto(const v1::PackedAgentGroup& message, const Map* map) {
  const int count = static_cast<int>(AgentCount(message));
  if (message.positions_size() != 2 * count || message.goals_size() != 2 * count) {
    return Invalid("positions has %d numbers and goals has %d, but each needs two for each agent",
                   message.positions_size(), message.goals_size());
  }
  const std::string& states = message.states();
  if (!states.empty() && states.size() != count * kStateBytes) {
    return Invalid("states: has %d bytes, but %d agents need %d each", states.size(), count,
                   kStateBytes);
  }
  if (count > 0 && message.speeds().empty()) return Invalid("speeds: is missing");
  for (const int side : message.first_sides()) {
    WAYFARER_TRY(CheckEnum("first_sides", side, v1::Side_descriptor()));
  }

  WAYFARER_ASSIGN(avoid::Group group, SurroundingsFromProto(message, map));
  std::vector<Agent>& agents = group.agents;
  agents.resize(count);
  WAYFARER_TRY(ReadColumn("radii", message.radii(), &Agent::radius, agents));
  WAYFARER_TRY(ReadColumn("speeds", message.speeds(), &Agent::speed, agents));
  WAYFARER_TRY(
      ReadColumn("arrival_radii", message.arrival_radii(), &Agent::arrival_radius, agents));
  WAYFARER_TRY(ReadColumn("priorities", message.priorities(), &Agent::priority, agents));
  WAYFARER_TRY(ReadColumn("layers", message.layers(), &Agent::layers, agents));
  WAYFARER_TRY(
      ReadColumn("ignored_layers", message.ignored_layers(), &Agent::ignored_layers, agents));
  WAYFARER_TRY(ReadColumn("unyielding", message.unyielding(), &Agent::unyielding, agents));
  WAYFARER_TRY(ReadColumn("first_sides", message.first_sides(), &Agent::first_side, agents));
  for (int i = 0; i < count; ++i) {
    agents[i].position = {message.positions(2 * i), message.positions(2 * i + 1)};
    agents[i].goal = {message.goals(2 * i), message.goals(2 * i + 1)};
    if (!states.empty()) avoid::ReadState(&states[i * kStateBytes], agents[i].state);
  }
  return group;
}

void GroupToProto(const avoid::Group& group, v1::GroupStep& out) {
  for (const Agent& agent : group.agents) {
    const avoid::State& state = agent.state;
    v1::AgentStep& step = *out.add_agents();
    PlaceToProto(agent.position, *step.mutable_position());
    PlaceToProto(state.velocity(), *step.mutable_velocity());
    step.set_outcome(static_cast<v1::StepOutcome>(state.outcome));
    step.set_blocker(static_cast<v1::Blocker>(state.blocker));
    step.set_side(static_cast<v1::Side>(state.side));
    if (state.outcome == avoid::Outcome::kAtLink) {
      PlaceToProto(agent.link_exit, *step.mutable_link_exit());
    }
    step.mutable_state()->resize(kStateBytes);
    avoid::WriteState(state, step.mutable_state()->data());
  }
}

void GroupToProto(const avoid::Group& group, v1::PackedGroupStep& out) {
  const int count = static_cast<int>(group.agents.size());
  double* positions = Grow(*out.mutable_positions(), 2 * count);
  float* velocities = Grow(*out.mutable_velocities(), 2 * count);
  int* outcomes = Grow(*out.mutable_outcomes(), count);
  int* blockers = Grow(*out.mutable_blockers(), count);
  int* sides = Grow(*out.mutable_sides(), count);
  out.mutable_states()->resize(count * kStateBytes);
  char* states = out.mutable_states()->data();
  for (int i = 0; i < count; ++i) {
    const Agent& agent = group.agents[i];
    positions[2 * i] = agent.position.x;
    positions[2 * i + 1] = agent.position.y;
    velocities[2 * i] = agent.state.velocity_x;
    velocities[2 * i + 1] = agent.state.velocity_y;
    outcomes[i] = static_cast<int>(agent.state.outcome);
    blockers[i] = static_cast<int>(agent.state.blocker);
    sides[i] = static_cast<int>(agent.state.side);
    avoid::WriteState(agent.state, states + i * kStateBytes);
    if (agent.state.outcome != avoid::Outcome::kAtLink) continue;
    out.add_link_exits(agent.link_exit.x);
    out.add_link_exits(agent.link_exit.y);
  }
}

}  // namespace wayfarer::server
