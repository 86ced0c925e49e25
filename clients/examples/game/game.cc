#include "clients/examples/game/game.h"

#include <array>

#include "absl/strings/str_cat.h"
#include "clients/cpp/plans.h"
#include "clients/cpp/steps.h"
#include "core/status.h"

namespace wayfarer::example {
namespace {

constexpr int kMines = 6;
constexpr std::array kSiteTypes = {"Mine", "Mine",  "Mine",  "Mine",    "Mine",
                                   "Mine", "Store", "Store", "Kitchen", "Kitchen"};

void SetValue(v1::World& world, const char* name, double value) {
  v1::PropertyValue& property = *world.add_values();
  property.set_name(name);
  property.set_value(value);
}

}  // namespace

absl::StatusOr<Game> Game::Create(client::Client client, const GameSettings& settings) {
  Game game(std::move(client), settings);
  v1::GetMapRequest request;
  request.set_name(settings.map);
  request.set_content(v1::MAP_CONTENT_PACKED);
  WAYFARER_ASSIGN(const v1::GetMapResponse response, game.client_.Call(request));
  game.map_ = response.map();
  WAYFARER_TRY(game.Populate());
  return game;
}

// Anywhere that can be reached from the open cell nearest to the middle of the map.
absl::StatusOr<std::vector<v1::Point>> Game::RandomPlaces(int count) const {
  const double width = map_.packed().width() * map_.cell_size();
  const double height = map_.packed().height() * map_.cell_size();
  v1::FindPathRequest snap;
  snap.set_map(settings_.map);
  snap.set_units(v1::UNITS_WORLD);
  snap.mutable_start()->set_x(map_.origin().x() + width / 2);
  snap.mutable_start()->set_y(map_.origin().y() + height / 2);
  *snap.mutable_goal() = snap.start();
  snap.mutable_options()->set_snap(true);
  WAYFARER_ASSIGN(const v1::FindPathResponse middle, client_.Call(snap));
  if (middle.path().points().empty()) return Invalid("the map has no open cell");

  v1::PickRandomPointsRequest pick;
  pick.set_map(settings_.map);
  pick.set_units(v1::UNITS_WORLD);
  *pick.mutable_start() = middle.path().points(0);
  pick.set_radius(width + height);
  pick.set_count(count);
  WAYFARER_ASSIGN(const v1::PickRandomPointsResponse picked, client_.Call(pick));
  return std::vector<v1::Point>(picked.points().begin(), picked.points().end());
}

absl::Status Game::Populate() {
  WAYFARER_ASSIGN(const std::vector<v1::Point> places,
                  RandomPlaces(kSiteTypes.size() + settings_.instances * settings_.villagers));
  auto place = places.begin();
  for (const char* type : kSiteTypes) {
    v1::WorldObject& site = *sites_.add_objects();
    site.set_name(absl::StrCat(type, site_places_.size()));
    site.set_type(type);
    (*site.mutable_properties())["position.x"] = place->x();
    (*site.mutable_properties())["position.y"] = place->y();
    site_places_[site.name()] = *place++;
  }
  // Each villager plans alone, so in its own plan each can be "me".
  v1::WorldObject& me = *sites_.add_objects();
  me.set_name("me");
  me.set_type("Villager");

  step_.set_map(settings_.map);
  step_.mutable_settings()->set_time_step(1.0 / kTicksPerSecond);
  villagers_.resize(settings_.instances);
  for (std::vector<Villager>& villagers : villagers_) {
    v1::PackedAgentGroup& group = *step_.add_groups();
    group.add_radii(0.35 * map_.cell_size());
    group.add_speeds(4 * map_.cell_size());
    group.add_arrival_radii(1.5 * map_.cell_size());
    for (int i = 0; i < settings_.villagers; ++i, ++place) {
      villagers.push_back({.mine = absl::StrCat("Mine", random_() % kMines),
                           .hunger = static_cast<double>(random_() % 45)});
      group.add_positions(place->x());
      group.add_positions(place->y());
    }
    *group.mutable_goals() = group.positions();
  }
  return absl::OkStatus();
}

// Closes a door. Of three closed ones, the first opens again.
void Game::MoveADoor(int instance) {
  if (map_.doors().empty()) return;
  auto& closed = *step_.mutable_groups(instance)->mutable_view()->mutable_closed_doors();
  if (closed.size() == 3) closed.erase(closed.begin());
  *closed.Add() = map_.doors(random_() % map_.doors_size()).name();
  ++score_.door_moves;
}

v1::BatchFindPlansRequest Game::PlanRequest(int instance) const {
  const v1::PackedAgentGroup& group = step_.groups(instance);
  v1::BatchFindPlansRequest request;
  request.set_domain(settings_.domain);
  *request.mutable_world() = sites_;
  request.set_map(settings_.map);
  request.set_units(v1::UNITS_WORLD);
  *request.mutable_view() = group.view();
  for (int i = 0; i < settings_.villagers; ++i) {
    const Villager& villager = villagers_[instance][i];
    v1::AgentTasks& agent = *request.add_agents();
    agent.add_tasks("Live(me)");
    v1::World& own = *agent.mutable_world();
    own.add_relations(absl::StrCat("Prefers(me, ", villager.mine, ")"));
    SetValue(own, "me.position.x", group.positions(2 * i));
    SetValue(own, "me.position.y", group.positions(2 * i + 1));
    SetValue(own, "me.hunger", villager.hunger);
    SetValue(own, "me.ore", villager.ore);
  }
  return request;
}

// Does what comes next in a villager's plan, up to a walk, which becomes its goal.
void Game::Act(int instance, int index, bool arrived) {
  Villager& villager = villagers_[instance][index];
  v1::PackedAgentGroup& group = *step_.mutable_groups(instance);
  for (; !villager.plan.empty(); villager.plan.pop_front()) {
    const v1::Action& action = villager.plan.front();
    if (action.name() == "Walk") {
      if (std::exchange(arrived, false)) continue;
      const v1::Point& site = site_places_.at(action.arguments(1));
      group.set_goals(2 * index, site.x());
      group.set_goals(2 * index + 1, site.y());
      return;
    }
    if (action.name() == "Dig") ++villager.ore;
    if (action.name() == "Unload") score_.ore += std::exchange(villager.ore, 0);
    if (action.name() == "Eat") {
      villager.hunger = 0;
      ++score_.meals;
    }
  }
}

absl::Status Game::Tick() {
  std::vector<int> thinking;
  for (int i = tick_++ % kTicksPerSecond; i < settings_.instances; i += kTicksPerSecond) {
    thinking.push_back(i);
    if (random_() % 4 == 0) MoveADoor(i);
  }

  // All of the tick's calls are under way together.
  client::Pending stepping = client_.Start(step_);
  std::vector<client::Pending<v1::BatchFindPlansResponse>> planning;
  planning.reserve(thinking.size());
  for (const int instance : thinking) planning.push_back(client_.Start(PlanRequest(instance)));

  WAYFARER_ASSIGN(v1::BatchStepAgentsResponse stepped, stepping.Take());
  client::CarryOver(stepped, step_);
  for (size_t call = 0; call < thinking.size(); ++call) {
    WAYFARER_ASSIGN(const v1::BatchFindPlansResponse planned, planning[call].Take());
    const std::vector<v1::Plan> plans = client::Unpack(planned);
    for (int i = 0; i < settings_.villagers; ++i) {
      Villager& villager = villagers_[thinking[call]][i];
      villager.plan.assign(plans[i].actions().begin(), plans[i].actions().end());
      ++villager.hunger;
      Act(thinking[call], i, false);
    }
    score_.plans += planned.plans_size();
    // Their step was toward the goals of their old plans.
    stepped.mutable_groups(thinking[call])->clear_outcomes();
  }
  for (int instance = 0; instance < settings_.instances; ++instance) {
    const auto& outcomes = stepped.groups(instance).outcomes();
    for (int i = 0; i < outcomes.size(); ++i) {
      if (outcomes[i] == v1::STEP_OUTCOME_ARRIVED || outcomes[i] == v1::STEP_OUTCOME_CROWDED) {
        Act(instance, i, true);
      }
    }
  }
  return absl::OkStatus();
}

}  // namespace wayfarer::example
