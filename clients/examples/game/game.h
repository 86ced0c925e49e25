#pragma once

#include <deque>
#include <map>
#include <random>
#include <string>
#include <vector>

#include "clients/cpp/client.h"

namespace wayfarer::example {

inline constexpr int kTicksPerSecond = 20;

struct GameSettings {
  std::string map = "citadel";
  std::string domain = "villagers";
  int instances = 200;
  int villagers = 25;  // In each instance.
};

// Instances of one map, each with its own doors and villagers. The game owns all of their state;
// Wayfarer decides what they do next, and moves them.
class Game {
 public:
  struct Score {
    int64_t plans = 0, ore = 0, meals = 0, door_moves = 0;
  };

  // The server must have the map, and villagers.txtpb as the domain.
  static absl::StatusOr<Game> Create(client::Client client, const GameSettings& settings);

  // Steps every villager, and plans for those of every twentieth instance.
  absl::Status Tick();

  const Score& score() const { return score_; }

 private:
  struct Villager {
    std::string mine;
    double hunger = 0;
    int ore = 0;
    std::deque<v1::Action> plan;
  };

  Game(client::Client client, GameSettings settings)
      : client_(std::move(client)), settings_(std::move(settings)) {}

  absl::Status Populate();
  absl::StatusOr<std::vector<v1::Point>> RandomPlaces(int count) const;
  void MoveADoor(int instance);
  v1::BatchFindPlansRequest PlanRequest(int instance) const;
  void Act(int instance, int index, bool arrived);

  client::Client client_;
  GameSettings settings_;
  v1::Map map_;
  v1::World sites_;
  std::map<std::string, v1::Point> site_places_;
  std::vector<std::vector<Villager>> villagers_;  // By instance.
  // Holds positions, goals and closed doors from tick to tick, with a group for each instance.
  v1::BatchStepAgentsRequest step_;
  std::mt19937 random_;
  int64_t tick_ = 0;
  Score score_;
};

}  // namespace wayfarer::example
