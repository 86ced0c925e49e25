#include <gmock/gmock.h>

#include "clients/cpp/busy.h"
#include "tests/harness/messages.h"
#include "tests/production/rig.h"

namespace wayfarer::test {
namespace {

// A server whose one thread for long plans is taken.
class LongPlanRunning : public ::testing::Test {
 protected:
  LongPlanRunning() {
    client()
        .Call(Parsed<v1::PutDomainRequest>(R"(name: "d" domain {
          actions { name: "Rest" }
          tasks { name: "Guess" methods {
            name: "Any"
            parameters: [{ name: "a" type: "int32" range { max: 60000 } },
                         { name: "b" type: "int32" range { max: 60000 } },
                         { name: "c" type: "int32" range { max: 60000 } }]
            preconditions: "a + b + c < 0" } } })"))
        .value();
    const double cpu_before = server_.process().CpuSeconds();
    running_.emplace(client().Start(PlanOf("Guess", 300)));
    EXPECT_TRUE(Eventually([&] { return server_.process().CpuSeconds() > cpu_before + 0.1; }));
  }

  static v1::FindPlanRequest PlanOf(const std::string& task, double seconds) {
    v1::FindPlanRequest request;
    request.set_domain("d");
    request.add_tasks(task);
    request.mutable_options()->set_time_limit_seconds(seconds);
    return request;
  }

  const client::Client& client() const { return server_.client(); }

  RunningServer server_{{"--threads", "1", "--max-queued", "1"}};
  std::optional<client::Pending<v1::FindPlanResponse>> running_;
};

TEST_F(LongPlanRunning, ShortPlansAreAnswered) {
  EXPECT_EQ(client().Call(PlanOf("Rest", 1)).value().plan().outcome(), v1::PLAN_OUTCOME_FOUND);
  EXPECT_FALSE(running_->Ready());
}

TEST_F(LongPlanRunning, OneMoreWaitsAndTheNextIsToldThatTheServerIsBusy) {
  std::array others = {client().Start(PlanOf("Guess", 0.1)), client().Start(PlanOf("Guess", 0.1))};
  ASSERT_TRUE(Eventually([&] { return others[0].Ready() || others[1].Ready(); }));
  const int first = others[0].Ready() ? 0 : 1;
  const absl::Status refusal = others[first].Take().status();
  EXPECT_TRUE(absl::IsResourceExhausted(refusal) && client::IsBusy(refusal)) << refusal;
  running_.reset();
  EXPECT_EQ(others[1 - first].Take().value().plan().limit(), v1::PLAN_LIMIT_TIME);
}

TEST(Lanes, StepsAreAnsweredWhileALongQueryRuns) {
  constexpr int kSide = 1000;
  RunningServer server({"--threads", "1", "--max-index", "jumps"});
  Dice dice(1);
  server.PutMap("m", NoiseRows(kSide, kSide, 0.2, dice));
  auto paths = Parsed<v1::BatchFindPathsRequest>("map: 'm' groups {}");
  for (int i = 0; i < 4 * 65'536; ++i) paths.mutable_groups(0)->add_ends(dice.Below(kSide));
  const double cpu_before = server.process().CpuSeconds();
  const client::Pending running = server.client().Start(paths);
  ASSERT_TRUE(Eventually([&] { return server.process().CpuSeconds() > cpu_before + 0.1; }));
  EXPECT_TRUE(server.client().Call(Parsed<v1::StepAgentsRequest>("groups {}")).ok());
  EXPECT_FALSE(running.Ready());
}

}  // namespace
}  // namespace wayfarer::test
