#include "clients/cpp/steps.h"

#include <gmock/gmock.h>

#include <cmath>

#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "google/protobuf/util/json_util.h"
#include "tests/harness/messages.h"
#include "tests/harness/running_server.h"

namespace wayfarer::test {
namespace {

using ::testing::HasSubstr;

MATCHER_P2(StandsAt, x, y, "") {
  return std::hypot(arg.position().x() - x, arg.position().y() - y) < 1e-3;
}

// The examples of docs/avoidance.md: speed 3 and angle 15, from the origin toward (100, 0).
class RotatingExamples : public ::testing::Test {
 protected:
  void SetUp() override {
    if (!IsInstalled("grpcurl")) GTEST_SKIP() << "grpcurl is not installed";
  }

  v1::AgentStep Step(const std::string& obstacles,
                     const std::string& start = R"("position": {"x": 0, "y": 0})") {
    const Finished run = server_.Grpcurl(
        "wayfarer.v1.AvoidanceService/StepAgents",
        absl::StrCat(R"({"settings": {"mode": "STEP_MODE_ROTATING", "angle": 15}, "groups": [{)",
                     obstacles, R"("agents": [{"goal": {"x": 100, "y": 0}, "speed": 3, )", start,
                     "}]}]}"));
    v1::StepAgentsResponse response;
    if (!google::protobuf::util::JsonStringToMessage(run.out, &response).ok()) {
      throw std::runtime_error(run.err);
    }
    return response.groups(0).agents(0);
  }

  RunningServer server_;
};

TEST_F(RotatingExamples, AFreeStep) {
  const v1::AgentStep step = Step("");
  EXPECT_THAT(step, StandsAt(3, 0));
  EXPECT_EQ(step.outcome(), v1::STEP_OUTCOME_MOVING);
}

TEST_F(RotatingExamples, TheFirstTurnAndAKeptSide) {
  const v1::AgentStep first = Step(R"("circles": [{"centre": {"x": 3, "y": 0}, "radius": 0.5}],)");
  EXPECT_THAT(first, StandsAt(2.898, 0.776));
  EXPECT_EQ(first.side(), v1::SIDE_RIGHT);
  EXPECT_EQ(first.blocker(), v1::BLOCKER_WALL);

  const std::string circle = R"("circles": [{"centre": {"x": 3, "y": 0.4}, "radius": 0.5}],)";
  EXPECT_THAT(Step(circle), StandsAt(2.898, -0.776));
  EXPECT_THAT(Step(circle, absl::StrCat(R"("position": {"x": 0, "y": 0}, "state": ")",
                                        absl::Base64Escape(first.state()), "\"")),
              StandsAt(2.598, 1.5));
}

TEST_F(RotatingExamples, ADeadEnd) {
  const v1::AgentStep step = Step(R"("circles": [
      {"centre": {"x": 2}, "radius": 1.5}, {"centre": {"x": -2}, "radius": 1.5},
      {"centre": {"y": 2}, "radius": 1.5}, {"centre": {"y": -2}, "radius": 1.5}],)");
  EXPECT_THAT(step, StandsAt(0, 0));
  EXPECT_EQ(step.outcome(), v1::STEP_OUTCOME_DEAD_END);
}

class Steps : public ::testing::Test {
 protected:
  Steps() {
    server_.PutMap("m", Parsed<v1::Map>(R"pb(rows: [ ".....", ".###.", "....." ]
                                             doors {
                                               name: "top"
                                               rect { x: 2 }
                                             })pb"));
  }

  template <typename Request>
  std::string Refusal(const std::string& text) {
    return std::string(server_.client().Call(Parsed<Request>(text)).status().message());
  }

  ScratchFolder folder_;
  RunningServer server_;
};

TEST_F(Steps, BothFormsMoveEachGroupByItsOwnDoors) {
  auto plain = Parsed<v1::StepAgentsRequest>(R"pb(
    map: "m"
    groups {
      agents {
        position { x: 0.5 y: 0.5 }
        goal { x: 4.5 y: 0.5 }
        radius: 0.4
        speed: 0.5
      }
    }
    groups {
      view { closed_doors: "top" }
      agents {
        position { x: 0.5 y: 0.5 }
        goal { x: 4.5 y: 0.5 }
        radius: 0.4
        speed: 0.5
      }
      agents {
        position { x: 4.5 y: 2.5 }
        goal { x: 2.5 y: 0.5 }
        radius: 0.1
        speed: 0.5
        layers: 2
        ignored_layers: 1
      }
    })pb");
  auto packed = Parsed<v1::BatchStepAgentsRequest>(R"pb(
    map: "m"
    groups {
      positions: [ 0.5, 0.5 ]
      goals: [ 4.5, 0.5 ]
      radii: 0.4
      speeds: 0.5
    }
    groups {
      view { closed_doors: "top" }
      positions: [ 0.5, 0.5, 4.5, 2.5 ]
      goals: [ 4.5, 0.5, 2.5, 0.5 ]
      radii: [ 0.4, 0.1 ]
      speeds: 0.5
      layers: [ 1, 2 ]
      ignored_layers: [ 0, 1 ]
    })pb");
  for (int tick = 1; tick <= 12; ++tick) {
    auto one = server_.client().Call(plain);
    auto other = server_.client().Call(packed);
    ASSERT_TRUE(one.ok() && other.ok()) << one.status() << other.status();
    const v1::GroupStep& closed = one->groups(1);
    EXPECT_EQ(one->groups(0).agents(0).outcome() == v1::STEP_OUTCOME_ARRIVED, tick >= 8);
    EXPECT_EQ(closed.agents(0).outcome(), v1::STEP_OUTCOME_MOVING);
    EXPECT_EQ(other->groups(1).outcomes(1), closed.agents(1).outcome());
    EXPECT_EQ(other->groups(1).states(), closed.agents(0).state() + closed.agents(1).state());
    EXPECT_EQ(other->groups(1).positions(1), closed.agents(0).position().y());
    client::CarryOver(*one, plain);
    client::CarryOver(*other, packed);
  }
}

TEST_F(Steps, GivesTheSameBytesOnOneThreadAndOnFour) {
  Dice dice(1);
  const Rows rows = GameRows(64, 64, dice);
  const RunningServer one({"--threads", "1"});
  const RunningServer four({"--threads", "4"});
  one.PutMap("m", rows);
  four.PutMap("m", rows);
  auto request = Parsed<v1::BatchStepAgentsRequest>(R"(map: "m")");
  for (const int agents : {1000, 20, 20, 20}) {
    v1::PackedAgentGroup& group = *request.add_groups();
    group.add_radii(0.3);
    group.add_speeds(0.2);
    for (int i = 0; i < 2 * agents; ++i) {
      group.add_positions(dice.Below(640) / 10.0);
      group.add_goals(dice.Below(640) / 10.0);
    }
  }
  for (int tick = 0; tick < 20; ++tick) {
    auto response = one.client().Call(request);
    ASSERT_EQ(response.status(), absl::OkStatus());
    ASSERT_TRUE(response->SerializeAsString() == four.client().Call(request)->SerializeAsString());
    client::CarryOver(*response, request);
  }
}

TEST_F(Steps, RefusalsNameTheAgentAndTheField) {
  const auto agent = [&](const std::string& fields) {
    return Refusal<v1::StepAgentsRequest>("groups {} groups { agents { " + fields + " } }");
  };
  EXPECT_THAT(agent("position { x: nan } goal {} speed: 1"),
              HasSubstr("groups[1]: agents[0]: position.x: nan"));
  EXPECT_THAT(agent("position {} goal {} speed: 1 radius: -2"), HasSubstr("agents[0]: radius: -2"));
  EXPECT_THAT(agent("position {} speed: 1"), HasSubstr("agents[0]: goal: is missing"));
  EXPECT_THAT(agent("position {} goal {}"), HasSubstr("agents[0]: speed: is missing"));
  EXPECT_THAT(agent("position {} goal {} speed: 1 state: 'x'"), HasSubstr("state: has 1 bytes"));
  const auto packed = [&](const std::string& text) {
    return Refusal<v1::BatchStepAgentsRequest>(text);
  };
  EXPECT_THAT(packed("groups { positions: [0, 0] goals: [0] }"), HasSubstr("goals has 1"));
  EXPECT_THAT(packed("groups { positions: [0, 0] goals: [0, 0] speeds: [1, 2] }"),
              HasSubstr("speeds: 2 are given for 1 agents"));
  EXPECT_THAT(packed("groups { view { closed_doors: 'top' } }"), HasSubstr("names no map"));
  EXPECT_THAT(packed("map: 'm' groups { view { closed_doors: 'x' } }"), HasSubstr("no door named"));
  EXPECT_THAT(packed("settings { time_step: 0 }"), HasSubstr("settings: time_step: 0"));
  EXPECT_THAT(packed("map: 'other'"), HasSubstr("there is no map"));
}

TEST_F(Steps, TheCliWalksAndTakesLinks) {
  EXPECT_EQ(server_.Cli({"walk", "m", "0.5,0.5", "4.5,0.5"}).out,
            "1 ARRIVED  ticks 8  travelled 4.00\n");
  server_.PutMap("split", Parsed<v1::Map>(R"pb(rows: "..#.."
                                               links {
                                                 start { x: 1 y: 0 }
                                                 end { x: 3 y: 0 }
                                               })pb"));
  EXPECT_THAT(server_.Cli({"--json", "walk", "split", "0.5,0.5", "4.5,0.5"}).out,
              HasSubstr(R"("outcome": "ARRIVED", "position": [4.5, 0.5])"));
}

TEST_F(Steps, TheCliDrawsTheExampleScene) {
  ASSERT_EQ(server_.Cli({"map", "put", "keep", "clients/examples/keep.txt"}).exit_code, 0);
  const Finished run = server_.Cli(
      {"scene", "clients/examples/keep_scene.json", "--png", folder_.PathOf("trails.png")});
  EXPECT_THAT(run.out, ::testing::StartsWith("10 ARRIVED  ticks")) << run.err;
  EXPECT_THAT(folder_.Read("trails.png"), ::testing::StartsWith("\x89PNG"));
  EXPECT_THAT(server_.Cli({"scene", folder_.Write("bad.json", R"({"grups": []})")}).err,
              HasSubstr("grups"));
}

}  // namespace
}  // namespace wayfarer::test
