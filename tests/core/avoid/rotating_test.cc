#include "tests/core/avoid/game.h"

namespace wayfarer::avoid {
namespace {

// An agent at the origin with speed 3 and radius 0.1, bound east.
class RotatingRuleTest : public testing::Test {
 protected:
  RotatingRuleTest() {
    game.settings.mode = Mode::kRotating;
    game.Add({0, 0}, {100, 0}, 0.1, 3);
  }
  Game game;
};

TEST_F(RotatingRuleTest, StepsStraightAndClampsTheLastStep) {
  game.agent().goal = {7, 0};
  game.Step(2);
  EXPECT_EQ(game.agent().position, (Vec2{6, 0}));
  EXPECT_EQ(game.outcome(), Outcome::kMoving);
  game.Step();
  EXPECT_EQ(game.agent().position, (Vec2{7, 0}));
  EXPECT_EQ(game.outcome(), Outcome::kArrived);
}

TEST_F(RotatingRuleTest, TurnsRightFirst) {
  game.group.circles = {{{3, 0}, 0.5}};
  game.Step();
  EXPECT_THAT(game.agent().position, IsAt(2.898, 0.776));
  EXPECT_EQ(game.agent().state.side, Side::kRight);
  EXPECT_EQ(game.agent().state.blocker, Blocker::kWall);
}

TEST_F(RotatingRuleTest, TurnsFirstToTheSideThatIsNamed) {
  game.group.circles = {{{3, 0}, 0.5}};
  game.agent().first_side = Side::kLeft;
  game.Step();
  EXPECT_THAT(game.agent().position, IsAt(2.898, -0.776));
}

TEST_F(RotatingRuleTest, TriesTheOtherSideBeforeTwiceTheAngle) {
  game.group.circles = {{{3, 0.4}, 0.5}};
  game.Step();
  EXPECT_THAT(game.agent().position, IsAt(2.898, -0.776));
}

TEST_F(RotatingRuleTest, KeepsItsSideUntilAStraightStepIsFree) {
  game.group.circles = {{{3, 0.4}, 0.5}};
  game.agent().state.side = Side::kRight;
  game.Step();
  EXPECT_THAT(game.agent().position, IsAt(2.598, 1.5));
  EXPECT_EQ(game.agent().state.side, Side::kRight);
  game.Step();
  EXPECT_EQ(game.agent().state.side, Side::kNone);
}

TEST_F(RotatingRuleTest, DoesNotJumpAThinWall) {
  game.group.polygons = {{{1, -50}, {1, 50}}};
  game.Step();
  EXPECT_THAT(game.agent().position, IsAt(0.776, 2.898));
}

TEST_F(RotatingRuleTest, StaysInADeadEnd) {
  game.group.polygons = {
      {{1, -1}, {1, 1}}, {{1, 1}, {-1, 1}}, {{-1, 1}, {-1, -1}}, {{-1, -1}, {1, -1}}};
  game.Step();
  EXPECT_EQ(game.agent().position, (Vec2{0, 0}));
  EXPECT_EQ(game.outcome(), Outcome::kDeadEnd);
}

TEST_F(RotatingRuleTest, TellsAgentsFromWalls) {
  for (const Vec2 place : {Vec2{2, 0}, Vec2{0, 2}, Vec2{-2, 0}, Vec2{0, -2}}) {
    game.Add(place, place, 1.4, 0);
  }
  game.Step();
  EXPECT_EQ(game.agent().position, (Vec2{0, 0}));
  EXPECT_EQ(game.outcome(), Outcome::kBlockedByAgent);
  EXPECT_EQ(game.agent().state.blocker, Blocker::kAgent);
}

TEST_F(RotatingRuleTest, ReportsGoingRoundInCircles) {
  game.group.circles = {{{100, 0}, 10}};
  EXPECT_TRUE(game.RunUntil(Outcome::kNoProgress, 100));
}

TEST_F(RotatingRuleTest, AgentsNeverComeToOverlap) {
  game.group.agents.clear();
  test::Dice dice(1);
  for (int i = 0; i < 100; ++i) {
    const int row = i / 10;
    game.Add({3.0 * (i % 10), 3.0 * row}, {Uniform(dice, 0, 30), Uniform(dice, 0, 30)},
             Uniform(dice, 0.3, 1.2), Uniform(dice, 0.1, 2));
  }
  game.Step(100);
  EXPECT_LT(game.deepest_overlap, 1e-6);
  EXPECT_GT(game.travelled, 1000);
}

}  // namespace
}  // namespace wayfarer::avoid
