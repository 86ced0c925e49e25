#pragma once

#include <gmock/gmock.h>

#include <optional>
#include <utility>

#include "core/avoid/stepper.h"
#include "tests/scenes/referee.h"
#include "tests/support/map_makers.h"

namespace wayfarer::avoid {

// One group that is stepped as a game would.
struct Game {
  Game() = default;
  explicit Game(const test::Rows& rows) { Load(test::SpecOf(rows)); }

  void Load(MapSpec spec) {
    map.emplace(IndexedMap::Build(*Map::Create(std::move(spec)), IndexKind::kJumps));
    ++version;
  }

  // The reference is valid until the next call.
  Agent& Add(Vec2 position, Vec2 goal, double radius = 0.4, double speed = 0.15) {
    return group.agents.emplace_back(
        Agent{.position = position, .goal = goal, .radius = radius, .speed = speed});
  }
  Agent& agent(size_t number = 0) { return group.agents[number]; }
  Outcome outcome(size_t number = 0) { return agent(number).state.outcome; }

  absl::Status TryStep() {
    Workers alone;
    return stepper.Step({map ? &*map : nullptr, version, settings}, {&group, 1}, alone, limits);
  }

  // Fails the test if an agent that was clear of the walls enters one, or goes too fast.
  void Step(int times = 1) {
    const Referee referee(map ? &map->map() : nullptr, group);
    for (int i = 0; i < times; ++i) {
      const std::vector<Agent> before = group.agents;
      ASSERT_EQ(TryStep(), absl::OkStatus());
      for (size_t a = 0; a < before.size(); ++a) {
        const Vec2 from = before[a].position;
        const Vec2 to = agent(a).position;
        const double radius = agent(a).radius;
        ASSERT_LE(Length(to - from), agent(a).speed * settings.time_step * (1 + 1e-5));
        ASSERT_FALSE(referee.Crosses(from, to, radius) && !referee.Crosses(from, from, radius))
            << "radius " << radius << " from " << from << " to " << to;
        travelled += Length(to - from);
      }
      deepest_overlap = std::max(deepest_overlap, DeepestOverlap(group.agents));
    }
  }

  // Whether all come to `outcome` at once within so many steps.
  bool RunUntil(Outcome outcome, int most_steps) {
    for (int i = 0; i < most_steps; ++i) {
      Step();
      const auto has = [&](const Agent& agent) { return agent.state.outcome == outcome; };
      if (std::all_of(group.agents.begin(), group.agents.end(), has)) return true;
    }
    return false;
  }

  std::optional<IndexedMap> map;
  uint64_t version = 0;
  Settings settings;
  Limits limits;
  Group group;
  Stepper stepper;
  double travelled = 0;
  double deepest_overlap = 0;
};

MATCHER_P2(IsAt, x, y, "") { return Length(arg - Vec2{1.0 * x, 1.0 * y}) < 1e-3; }

inline double Uniform(test::Dice& dice, double least, double most) {
  return least + (most - least) * dice.Below(1 << 30) / (1 << 30);
}

// For what must hold in every mode.
class EachMode : public testing::TestWithParam<Mode> {
 protected:
  EachMode() { game.settings.mode = GetParam(); }
  Game game;
};

}  // namespace wayfarer::avoid
