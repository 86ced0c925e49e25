#include "tests/core/avoid/game.h"
#include "tests/scenes/crowd_scenes.h"

namespace wayfarer::avoid {
namespace {

void AddSquareOfAgents(Game& game, int side, Vec2 goal) {
  for (int y = 0; y < side; ++y) {
    for (int x = 0; x < side; ++x) game.Add({1.2 * x, 1.2 * y}, goal);
  }
}

TEST(Crowd, PassesExactlyHeadOnAtAnyTickRate) {
  for (const double time_step : {0.1, 1.0, 10.0}) {
    Game game;
    game.settings.time_step = time_step;
    game.Add({0, 0}, {10, 0});
    game.Add({10, 0}, {0, 0});
    EXPECT_TRUE(game.RunUntil(Outcome::kArrived, static_cast<int>(120 / time_step))) << time_step;
    EXPECT_LT(game.deepest_overlap, 1e-4);
    EXPECT_LT(game.travelled, 21.5);
  }
}

TEST(Crowd, ClearsACorridorThatIsOneAgentWide) {
  Game game({".....########.....",  //
             ".....########.....",  //
             "..................",  //
             ".....########.....",  //
             ".....########....."});
  for (const double y : {0.5, 2.5, 4.5}) {
    game.Add({0.5, y}, {17.5, y});
    game.Add({17.5, y}, {0.5, y});
  }
  EXPECT_TRUE(game.RunUntil(Outcome::kArrived, 800));
  EXPECT_LT(game.deepest_overlap, 1e-4);
}

// How many of 40 agents on a small, cluttered map never come to rest.
int64_t RestlessInClutter(int seed) {
  test::Dice dice(seed);
  Game game(seed % 2 == 0 ? test::GameRows(40, 40, dice) : test::NoiseRows(40, 40, 0.1, dice));
  const double speed = std::array{0.15, 0.6, 3.0}[seed % 3];
  const auto somewhere = [&] {
    const Cell cell = dice.SetCellOf(game.map->map().open());
    return Vec2{cell.x + 0.5, cell.y + 0.5};
  };
  for (int i = 0; i < 40; ++i) {
    const Vec2 start = somewhere();
    const Vec2 goal = somewhere();
    game.Add(start, goal, Uniform(dice, 0.2, 0.45), speed);
  }
  const auto done = [](const Agent& agent) {
    return agent.state.resting() || agent.state.outcome == Outcome::kNoRoute;
  };
  for (int i = 0; i < 2000 && !std::ranges::all_of(game.group.agents, done); ++i) game.Step();
  return 40 - std::ranges::count_if(game.group.agents, done);
}

// Not all: a few find themselves in nooks where they would have to plan to get past each other.
TEST(Crowd, NearlyAllComeToRestOnClutteredMapsAtAnyStride) {
  constexpr int kScenes = 90;
  int64_t restless = 0;
  for (int seed = 0; seed < kScenes; ++seed) restless += RestlessInClutter(seed);
  EXPECT_LE(restless, 40 * kScenes / 100);
}

TEST(Crowd, FastAgentsDoNotCircleAmongPillars) {
  for (int seed = 5; seed < 600; seed += 6) EXPECT_EQ(RestlessInClutter(seed), 0) << seed;
}

TEST(Crowd, GetsThroughTheStandardScenes) {
  for (const char* name : {"circle250", "blocks", "door"}) {
    CrowdScene scene = *MakeCrowdScene(name, 7);
    std::optional<IndexedMap> map;
    if (scene.map) map.emplace(IndexedMap::Build(*scene.map, IndexKind::kJumps));
    Stepper stepper;
    const CrowdResult result = Judge(scene, [&] {
      ASSERT_TRUE(stepper.Step({map ? &*map : nullptr, 1, scene.settings}, scene.group).ok());
    });
    EXPECT_GE(result.arrived, 0.99) << name;
    EXPECT_LT(result.deepest_overlap, 0.01) << name;
    EXPECT_EQ(result.wall_crossings, 0) << name;
  }
}

TEST_P(EachMode, ManyWithOneGoalGatherAndStandQuiteStill) {
  const Vec2 goal = {25, 4};
  AddSquareOfAgents(game, 8, goal);
  game.Step(500);
  game.travelled = 0;
  game.Step(20);
  EXPECT_EQ(game.travelled, 0);
  EXPECT_LT(game.deepest_overlap, 1e-4);
  for (const Agent& agent : game.group.agents) {
    EXPECT_TRUE(agent.state.resting());
    EXPECT_LT(Length(agent.position - goal), GetParam() == Mode::kCrowd ? 7 : 12);
  }
}

TEST_P(EachMode, ACrowdClosesUpWhenThoseAtTheGoalLeave) {
  game.Add({0, 0}, {0, 0});
  game.Add({3, 0}, {0, 0});
  game.Step(150);
  EXPECT_EQ(game.outcome(1), Outcome::kCrowded);
  game.agent(0).goal = {-20, 0};
  EXPECT_TRUE(game.RunUntil(Outcome::kArrived, 200));
}

TEST_P(EachMode, AgentsOnOnePointComeFree) {
  for (const Vec2 goal : {Vec2{0, 0}, Vec2{15, 0}}) {
    game.group.agents.clear();
    for (int i = 0; i < 60; ++i) game.Add({0, 0}, goal);
    game.Step(500);
    EXPECT_LT(DeepestOverlap(game.group.agents), 0.02) << goal;
  }
}

TEST(Crowd, TheHigherPriorityKeepsItsLine) {
  Game game;
  game.Add({0, 0}, {10, 0}).priority = 1;
  game.Add({10, 0}, {0, 0});
  std::array<double, 2> swerve = {};
  for (int i = 0; i < 100; ++i) {
    game.Step();
    for (int a : {0, 1}) swerve[a] = std::max(swerve[a], std::abs(game.agent(a).position.y));
  }
  EXPECT_LT(swerve[0], 0.1);
  EXPECT_GT(swerve[1], 0.7);
  EXPECT_TRUE(game.RunUntil(Outcome::kArrived, 1));
}

TEST(Crowd, MakesWayForOneThatDoesNotYield) {
  Game game;
  AddSquareOfAgents(game, 5, {});
  for (Agent& agent : game.group.agents) agent.goal = agent.position;
  game.Add({-5, 2.4}, {10, 2.4}).unyielding = true;
  game.Step(100);
  EXPECT_THAT(game.group.agents.back().position, IsAt(10, 2.4));
  EXPECT_LT(game.deepest_overlap, 0.1);
  EXPECT_TRUE(game.RunUntil(Outcome::kArrived, 200));
}

TEST(Crowd, GoesRoundAGiantThatCannotMove) {
  Game game;
  AddSquareOfAgents(game, 5, {});
  for (Agent& agent : game.group.agents) agent.goal = agent.position + Vec2{60, 0};
  game.Add({30, 2}, {30, 2}, 15, 0);
  EXPECT_TRUE(game.RunUntil(Outcome::kArrived, 1500));
  EXPECT_EQ(game.group.agents.back().position, (Vec2{30, 2}));
  EXPECT_LT(game.deepest_overlap, 1e-4);
}

TEST_P(EachMode, PassesThroughThoseOnIgnoredLayers) {
  game.Add({0, 0}, {10, 0}).ignored_layers = 2;
  Agent& flier = game.Add({10, 0}, {0, 0});
  flier.layers = 2;
  flier.ignored_layers = 1;
  ASSERT_TRUE(game.RunUntil(Outcome::kArrived, 67));
  EXPECT_GT(game.deepest_overlap, 0.8);
}

}  // namespace
}  // namespace wayfarer::avoid
