#include "tests/core/avoid/game.h"
#include "tests/support/plain_model.h"

namespace wayfarer::avoid {
namespace {

const test::Rows kTwoWays = {"..........",  //
                             "....#.....",  //
                             "....#.....",  //
                             "....#.....",  //
                             "....#.....",  //
                             "....#.....",  //
                             "..........",  //
                             ".........."};

TEST_P(EachMode, ArrivesWhereverThePlainModelHasAPath) {
  int arrivals = 0;
  for (int seed = 0; seed < 400 && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    test::Dice dice(seed);
    const test::Rows rows =
        seed % 20 == 0 ? test::SerpentineRows(30, 30) : test::SmallRows(30, 30, dice);
    test::PlainModel model(rows);
    model.agent_size = dice.Chance(0.6) ? 1 : dice.Between(2, 3);
    MapSpec spec = test::SpecOf(rows);
    // Whatever the map's rule, a disc gets where the model's strict rule does.
    const DiagonalRule rule = spec.diagonal = static_cast<DiagonalRule>(dice.Below(4));
    spec.transform = {{-7, 3}, 2};
    const BitGrid standing = spec.open.Eroded(model.agent_size);
    if (standing.Count() == 0) continue;
    const Cell start = dice.SetCellOf(standing);
    const Cell goal = dice.SetCellOf(standing);
    const auto centre = [&, transform = spec.transform](Cell cell) {
      const Position position = transform.CentreOf(cell, model.agent_size);
      return Vec2{position.x, position.y};
    };
    game.Load(std::move(spec));
    game.group.agents.clear();
    game.travelled = 0;
    const double radius = model.agent_size - (dice.Chance(0.3) ? 0 : Uniform(dice, 0, 0.99));
    game.Add(centre(start), centre(goal), radius, std::pow(10, Uniform(dice, -0.5, 1.5)));

    const double shortest = 2 * model.CostsFrom(start)[model.PlaceOf(goal)];
    if (shortest == test::kInfinity) {
      game.Step();
      EXPECT_EQ(game.outcome(), Outcome::kNoRoute);
      continue;
    }
    EXPECT_TRUE(game.RunUntil(Outcome::kArrived, 5000));
    const bool strict = rule == DiagonalRule::kStrict || rule == DiagonalRule::kAlways;
    EXPECT_LE(game.travelled, shortest * (strict ? 1.001 : 1.415));
    ++arrivals;
  }
  EXPECT_GT(arrivals, 150);
}

TEST_P(EachMode, AWideAgentTakesTheWideGap) {
  game.Load(test::SpecOf(kTwoWays));
  game.Add({2, 1}, {8, 1}, 0.6);
  ASSERT_TRUE(game.RunUntil(Outcome::kArrived, 200));
  EXPECT_GT(game.travelled, 12);
}

TEST_P(EachMode, IsRoutedAgainWhenADoorCloses) {
  MapSpec spec = test::SpecOf(kTwoWays);
  spec.doors = {{"north", {4, 0, 5, 1}}, {"south", {4, 6, 5, 8}}};
  game.Load(std::move(spec));
  game.Add({0.5, 0.5}, {9.5, 0.5});
  game.Step(3);
  game.group.closed_doors = {0, 1};
  game.Step();
  EXPECT_EQ(game.outcome(), Outcome::kNoRoute);
  game.group.closed_doors = {0};
  game.Step();
  EXPECT_GT(game.agent().state.velocity_y, 0.05);
  EXPECT_TRUE(game.RunUntil(Outcome::kArrived, 200));
}

TEST_P(EachMode, IsRoutedAgainOnANewVersionOrForANewGoal) {
  test::Rows rows = kTwoWays;
  rows[0][4] = '#';
  game.Load(test::SpecOf(rows));
  game.Add({0.5, 0.5}, {9.5, 0.5});
  game.Step();
  EXPECT_GT(game.agent().state.velocity_y, 0.05);
  game.Load(test::SpecOf(kTwoWays));
  game.Step();
  EXPECT_LT(game.agent().state.velocity_y, 0.01);
  game.agent().goal = {0.5, 7.5};
  game.Step();
  EXPECT_GT(game.agent().state.velocity_y, 0.14);
}

TEST_P(EachMode, FindsItsWayAfterBeingMovedByTheGame) {
  game.Load(test::SpecOf(test::SerpentineRows(9, 9)));
  game.Add({0.5, 0.5}, {0.5, 8.5});
  game.Step(100);
  game.agent().position = {4.5, 6.5};
  EXPECT_TRUE(game.RunUntil(Outcome::kArrived, 200));
}

TEST_P(EachMode, IsRoutedRoundTheRequestsObstacles) {
  game.Load(test::SpecOf(test::Rows(20, std::string(20, '.'))));
  game.group.polygons = {{{5, 4}, {13, 4}, {13, 16}, {5, 16}, {5, 15}, {12, 15}, {12, 5}, {5, 5}}};
  game.group.circles = {{{15, 6}, 1.7}};
  game.Add({10.5, 10.5}, {17.5, 10.5});
  ASSERT_TRUE(game.RunUntil(Outcome::kArrived, 400));
  EXPECT_LT(game.travelled, 26);
}

TEST_P(EachMode, GoesAsNearAsItCanToAGoalInAWall) {
  const std::pair<Vec2, Vec2> goals_and_ends[] = {
      {{4.5, 3.5}, {3.5, 3.5}},  // Of two places as near, the one on its own side.
      {{5, 3.5}, {5.5, 3.5}},    // On the wall's face.
      {{30, 7.5}, {9.5, 7.5}},   // Outside the map.
  };
  game.Load(test::SpecOf(kTwoWays));
  for (const auto& [goal, end] : goals_and_ends) {
    game.group.agents.clear();
    game.Add({0.5, 2.5}, goal);
    ASSERT_TRUE(game.RunUntil(Outcome::kArrived, 200)) << goal;
    game.Step(40);
    EXPECT_EQ(game.outcome(), Outcome::kArrived);
    EXPECT_EQ(game.agent().position, end);
  }
}

TEST_P(EachMode, HasNoRouteToAWallThatIsCutOff) {
  game.Load(test::SpecOf({"..#..#"}));
  game.Add({0.5, 0.5}, {5.5, 0.5});
  game.Step();
  EXPECT_EQ(game.outcome(), Outcome::kNoRoute);
}

TEST_P(EachMode, WaitsBesideAnObstacleThatCoversItsGoal) {
  game.Load(test::SpecOf(test::Rows(20, std::string(20, '.'))));
  game.group.polygons = {{{6, 6}, {15, 6}, {15, 15}, {6, 15}}};
  game.Add({1.5, 1.5}, {12.5, 10.5});
  ASSERT_TRUE(game.RunUntil(Outcome::kArrived, 300));
  EXPECT_THAT(game.agent().position, IsAt(15.5, 10.5));
  game.group.polygons.clear();
  game.Step(30);
  EXPECT_THAT(game.agent().position, IsAt(12.5, 10.5));
}

TEST_P(EachMode, ManyWithGoalsInOneWallComeToRest) {
  game.Load(test::SpecOf(test::Rows(12, std::string(12, '.'))));
  for (int i = 0; i < 8; ++i) game.Add({0.5, i + 0.5}, {20.0 + 3 * i, 5.5});
  game.Step(400);
  for (const Agent& agent : game.group.agents) EXPECT_TRUE(agent.state.resting());
}

TEST_P(EachMode, KeepsToCheapGround) {
  game.Load(test::SpecOf({".99999.", ".99999.", ".99999.", "......."}));
  game.Add({0.5, 0.5}, {6.5, 0.5}, 0.2);
  for (int i = 0; i < 200 && game.outcome() != Outcome::kArrived; ++i) {
    game.Step();
    const Vec2 at = game.agent().position;
    ASSERT_FALSE(at.x > 1.2 && at.x < 5.8 && at.y < 2.8) << at;
  }
  EXPECT_EQ(game.outcome(), Outcome::kArrived);
}

TEST_P(EachMode, WaitsAtALinkForTheGameToTakeIt) {
  MapSpec spec = test::SpecOf({"...#..."});
  spec.links = {{.from = {2, 0}, .to = {4, 0}}};
  game.Load(std::move(spec));
  game.Add({0.5, 0.5}, {6.5, 0.5});
  ASSERT_TRUE(game.RunUntil(Outcome::kAtLink, 30));
  game.Step(2);
  ASSERT_EQ(game.outcome(), Outcome::kAtLink);
  EXPECT_EQ(game.agent().link_exit, (Vec2{4.5, 0.5}));
  game.agent().position = game.agent().link_exit;
  EXPECT_TRUE(game.RunUntil(Outcome::kArrived, 30));
}

}  // namespace
}  // namespace wayfarer::avoid
