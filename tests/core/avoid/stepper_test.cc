#include <atomic>
#include <limits>
#include <thread>

#include "core/avoid/state_bytes.h"
#include "hwy/targets.h"
#include "tests/core/avoid/game.h"

namespace wayfarer::avoid {
namespace {

using testing::HasSubstr;

class ThreeThreads : public Workers {
 public:
  int count() const override { return 3; }
  void ForEach(size_t items, Body body) override {
    std::atomic<size_t> next = 0;
    std::vector<std::jthread> threads;
    threads.reserve(count());
    for (int worker = 0; worker < count(); ++worker) {
      threads.emplace_back([&, worker] {
        for (size_t item = next++; item < items; item = next++) body(item, worker);
      });
    }
  }
};

// All that a run of one large group and several small ones leaves behind.
std::string BytesOfARun(Mode mode, Workers& workers) {
  test::Dice dice(3);
  const IndexedMap map = IndexedMap::Build(test::MapOf(test::GameRows(64, 64, dice)));
  std::vector<Group> groups;
  for (const int count : {700, 1, 9, 30, 0, 100}) {
    Group& group = groups.emplace_back(Group{.blocked = {dice.RectIn(64, 64, 9)}});
    for (int i = 0; i < count; ++i) {
      const Cell start = dice.SetCellOf(map.map().open());
      group.agents.push_back({.position = {start.x + 0.5, start.y + 0.5},
                              .goal = {Uniform(dice, 0, 64), Uniform(dice, 0, 64)},
                              .radius = Uniform(dice, 0.2, 0.7),
                              .speed = 0.3});
    }
  }
  Stepper stepper;
  for (int i = 0; i < 40; ++i) {
    EXPECT_TRUE(stepper.Step({&map, 1, {.mode = mode}}, absl::MakeSpan(groups), workers).ok());
  }
  std::string bytes;
  for (const Group& group : groups) {
    for (const Agent& agent : group.agents) {
      bytes.append(reinterpret_cast<const char*>(&agent.position), sizeof(Vec2));
      bytes.resize(bytes.size() + kStateBytes);
      WriteState(agent.state, &bytes[bytes.size() - kStateBytes]);
    }
  }
  return bytes;
}

TEST_P(EachMode, GivesTheSameBytesOnAnyThreadCountAndVectorWidth) {
  Workers one;
  ThreeThreads three;
  const std::string expected = BytesOfARun(GetParam(), one);
  EXPECT_TRUE(BytesOfARun(GetParam(), three) == expected);
  for (const int64_t target : hwy::SupportedAndGeneratedTargets()) {
    // The lowest target stays on offer, for code that is not built for this one.
    hwy::SetSupportedTargetsForTest(target | HWY_STATIC_TARGET);
    EXPECT_TRUE(BytesOfARun(GetParam(), one) == expected) << hwy::TargetName(target);
  }
  hwy::SetSupportedTargetsForTest(0);
}

TEST(Stepper, AgentsMeetOnlyWithinTheirGroup) {
  std::vector<Group> groups = {{{{.position = {0, 0}, .goal = {9, 0}, .radius = 1, .speed = 1}}},
                               {{{.position = {2, 0}, .goal = {2, 0}, .radius = 1, .speed = 1}}}};
  Workers one;
  ASSERT_TRUE(Stepper().Step({}, absl::MakeSpan(groups), one).ok());
  EXPECT_EQ(groups[0].agents[0].position, (Vec2{1, 0}));
}

// Were the step quadratic, this would take minutes.
TEST_P(EachMode, BearsAHundredThousandOnOneSpot) {
  for (int i = 0; i < 100'000; ++i) game.Add({5, 5}, {50, 5});
  for (int i = 0; i < 2; ++i) ASSERT_TRUE(game.TryStep().ok());
  for (const Agent& agent : game.group.agents) ASSERT_LT(Length(agent.position - Vec2{5, 5}), 0.31);
}

TEST_P(EachMode, StaysFiniteAtTheLimits) {
  test::Dice dice(5);
  const auto extreme = [&] { return std::array{0.0, 1e-300, 1e-20, 1.0, 1e8}[dice.Below(5)]; };
  for (int round = 0; round < 200; ++round) {
    game.group = {.circles = {{{extreme(), extreme()}, extreme()}},
                  .polygons = {{{extreme(), 0}, {0, extreme()}, {extreme(), extreme()}}}};
    for (int i = 0; i < 12; ++i) {
      game.Add({extreme(), -extreme()}, {extreme(), extreme()}, extreme(), extreme());
    }
    // Each step checks what the one before it left.
    for (int i = 0; i < 5; ++i) ASSERT_EQ(game.TryStep(), absl::OkStatus()) << round;
  }
}

TEST(Stepper, RefusesBadNumbersByName) {
  const auto refusal = [](const auto& spoil) {
    Game game({"..", ".."});
    game.Add({0.5, 0.5}, {1.5, 1.5});
    game.Add({1.5, 0.5}, {0.5, 1.5});
    spoil(game);
    std::string message(game.TryStep().message());
    EXPECT_EQ(game.agent().position, (Vec2{0.5, 0.5}));
    return message;
  };
  constexpr double kNan = std::numeric_limits<double>::quiet_NaN();
  EXPECT_THAT(refusal([](Game& g) { g.agent(1).goal.y = kNan; }),
              HasSubstr("groups[0]: agents[1]: goal.y: nan"));
  EXPECT_THAT(refusal([](Game& g) { g.agent(1).radius = -1; }),
              HasSubstr("agents[1]: radius: -1 is not a number from 0 to 32"));
  EXPECT_THAT(refusal([](Game& g) { g.agent(1).state.route.count = 99; }),
              HasSubstr("agents[1]: state"));
  EXPECT_THAT(refusal([](Game& g) {
                g.group.polygons = {{{0, 0}, {kNan, 0}}};
              }),
              HasSubstr("polygons[0]: corners[1]: x"));
  EXPECT_THAT(refusal([](Game& g) { g.settings.angle = 0.1; }), HasSubstr("settings: angle: 0.1"));
}

TEST(Stepper, StopsWhenCancelled) {
  Game game;
  game.Add({0, 0}, {1, 0});
  game.limits.cancelled = [] { return true; };
  EXPECT_TRUE(absl::IsCancelled(game.TryStep()));
}

// No index is built for a map with terrain, so a route across it is a long search.
void SetUpLongSearch(Game& game) {
  test::Rows rows = test::SerpentineRows(201, 201);
  rows[0][1] = '2';
  game.Load(test::SpecOf(rows));
  game.Add({0.5, 0.5}, {0.5, 200.5});
}

TEST(Stepper, StopsInTheMiddleOfASearchWhenCancelled) {
  Game game;
  SetUpLongSearch(game);
  int polls = 0;
  game.limits.cancelled = [&] { return ++polls >= 4; };
  EXPECT_TRUE(absl::IsCancelled(game.TryStep()));
  EXPECT_EQ(polls, 4);
}

TEST(Stepper, AnAgentWaitsWhileItsRouteIsOverBudget) {
  for (const Limits& limits : {Limits{.search_steps = 1000}, Limits{.search_bytes = 1000}}) {
    Game game;
    SetUpLongSearch(game);
    game.limits = limits;
    game.Step();
    EXPECT_EQ(game.outcome(), Outcome::kOverBudget);
    EXPECT_EQ(game.travelled, 0);
    game.limits = {};
    EXPECT_TRUE(game.RunUntil(Outcome::kMoving, 32));
  }
}

TEST(Stepper, AllRoutesShareTheSearchSteps) {
  Game game;
  SetUpLongSearch(game);
  for (int i = 1; i < 20; ++i) game.Add({i + 0.5, 0.5}, {0.5, 200.5});
  game.limits.search_steps = 100'000;
  game.Step();
  EXPECT_NE(game.outcome(0), Outcome::kOverBudget);
  EXPECT_EQ(game.outcome(19), Outcome::kOverBudget);
}

}  // namespace
}  // namespace wayfarer::avoid
