#include <numbers>

#include "tests/core/avoid/game.h"

namespace wayfarer::avoid {
namespace {

INSTANTIATE_TEST_SUITE_P(Modes, EachMode, testing::Values(Mode::kCrowd, Mode::kRotating));

// Game::Step has the referee check each step.
TEST_P(EachMode, NoStepCrossesAWallAtAnySpeed) {
  for (int seed = 0; seed < 150 && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    test::Dice dice(seed);
    const int side = dice.Between(8, 80);
    const double cell = std::pow(10, Uniform(dice, -1, 2));
    const Vec2 origin = {Uniform(dice, -1000, 1000), Uniform(dice, -1000, 1000)};
    const auto somewhere = [&] {
      return origin + Vec2{Uniform(dice, 0, side), Uniform(dice, 0, 20)} * cell;
    };
    MapSpec spec = test::SpecOf(test::SmallRows(side, 20, dice));
    spec.transform = {{origin.x, origin.y}, cell};
    spec.doors = {{"door", dice.RectIn(side, 20, 4).ClippedTo(spec.open.bounds())}};
    game.Load(std::move(spec));
    game.settings.routing = dice.Chance(0.5);
    game.group = {.closed_doors = {0}, .blocked = {dice.RectIn(side, 20, 4)}};
    for (int i = dice.Below(4); i > 0; --i) {
      const Vec2 corner = somewhere();
      game.group.circles.push_back({somewhere(), Uniform(dice, 0, 2) * cell});
      game.group.polygons.push_back({corner, corner + (somewhere() - corner) * 0.3});
      if (dice.Chance(0.7)) game.group.polygons.back().push_back(corner + Vec2{cell, 2 * cell});
    }
    for (int i = dice.Between(1, 40); i > 0; --i) {
      const double radius = dice.Chance(0.15) ? 0.5 * dice.Below(3) : Uniform(dice, 0.01, 0.9);
      game.Add(somewhere(), somewhere(), radius * cell,
               std::pow(10, Uniform(dice, -1.5, 3)) * cell);
    }
    game.Step(30);
  }
  EXPECT_GT(game.travelled, 0);
}

TEST_P(EachMode, AgentsInWallsComeFree) {
  game.Load(test::SpecOf({"..........",  //
                          ".######...",  //
                          ".######...",  //
                          ".######...",  //
                          "..........",  //
                          "..........",  //
                          "..........",  //
                          ".........."}));
  game.group.circles = {{{3, 6.5}, 1}, {{4, 6.5}, 1}};
  game.group.polygons = {{{7, 5}, {7, 7}, {9, 7}, {9, 5}}};
  const Vec2 goal = {9.5, 0.5};
  for (const Vec2 start : {Vec2{3.5, 2.5}, Vec2{1, 2}, Vec2{0.9, 2}, Vec2{-30, -30}, Vec2{3, 6.5},
                           Vec2{3.5, 6.5}, Vec2{8, 6}, Vec2{7, 5}}) {
    SCOPED_TRACE(start);
    game.group.agents.clear();
    game.Add(start, goal);
    game.Step();
    EXPECT_EQ(game.outcome(), Outcome::kEscaping);
    EXPECT_TRUE(game.RunUntil(Outcome::kArrived, 600));
  }
}

TEST_P(EachMode, GetsAsCloseToAGoalAsAWallAllows) {
  game.Load(test::SpecOf({"....", "...."}));
  game.Add({0.5, 0.5}, {3.9, 1.95});
  ASSERT_TRUE(game.RunUntil(Outcome::kArrived, 100));
  game.Step(3);
  EXPECT_THAT(game.agent().position, IsAt(3.6, 1.6));
  EXPECT_EQ(game.outcome(), Outcome::kArrived);
}

TEST_P(EachMode, HasNotArrivedWithAWallInBetween) {
  game.Load(test::SpecOf({".#.", ".#.", "..."}));
  game.Add({0.5, 0.5}, {2.5, 0.5}).arrival_radius = 2.1;
  ASSERT_TRUE(game.RunUntil(Outcome::kArrived, 100));
  EXPECT_GT(game.travelled, 2);
}

TEST(Crowd, StaysInsideAFinelyCurvedWall) {
  Game game;
  constexpr int kSides = 500;
  const auto corner = [](int i) {
    const double angle = 2 * std::numbers::pi * i / kSides;
    return Vec2{std::cos(angle), std::sin(angle)} * 10;
  };
  for (int i = 0; i < kSides; ++i) game.group.polygons.push_back({corner(i), corner(i + 1)});
  for (int i = 0; i < 5; ++i) game.Add({0, 1.0 * i}, {100, 30.0 * i}, 0.4, 30);
  game.Step(20);
  for (const Agent& agent : game.group.agents) EXPECT_LT(Length(agent.position), 9.61);
  EXPECT_GT(game.travelled, 40);
}

TEST(Obstacles, ContainWhatAnyOneOfThemDoes) {
  test::Dice dice(1);
  const auto near = [&](Vec2 at) { return at + Vec2{Uniform(dice, -9, 9), Uniform(dice, -9, 9)}; };
  std::vector<Polygon> triangles(40);
  for (Polygon& triangle : triangles) {
    const Vec2 middle = near({}) * 2;
    triangle = {near(middle), near(middle), near(middle)};
  }
  const Obstacles obstacles({}, triangles);
  for (int i = 0; i < 2000; ++i) {
    const Vec2 point = near({}) * 3;
    const bool inside = std::ranges::any_of(triangles, [&](const Polygon& t) {
      const auto right_of = [&](int a, int b) { return Cross(t[b] - t[a], point - t[a]) > 0; };
      return right_of(0, 1) == right_of(1, 2) && right_of(1, 2) == right_of(2, 0);
    });
    ASSERT_EQ(obstacles.Contain(point), inside) << point;
  }
}

TEST_P(EachMode, GoesRoundObstaclesWithoutAMap) {
  game.group.circles = {{{5, 0}, 2}};
  game.group.polygons = {{{10, -4}, {12, -4}, {12, 4}, {10, 4}}};
  game.Add({0, 0}, {20, 0});
  EXPECT_TRUE(game.RunUntil(Outcome::kArrived, 250));
}

}  // namespace
}  // namespace wayfarer::avoid
