#include <gmock/gmock.h>

#include <thread>

#include "clients/cpp/plans.h"
#include "clients/import/planning_files.h"
#include "core/status.h"
#include "tests/harness/messages.h"
#include "tests/harness/running_server.h"

namespace wayfarer::test {
namespace {

void PutExample(const RunningServer& server, const std::string& name) {
  v1::PutDomainRequest put;
  put.set_name(name);
  const std::string path = "clients/examples/" + name + "/domain.txtpb";
  ASSERT_TRUE(client::ReadPlanningFile(path, *put.mutable_domain()).ok());
  ASSERT_TRUE(server.client().Call(put).ok());
}

// The example's guards over and over, each with its own quiver and a cell of its own.
v1::BatchFindPlansRequest Garrison(int guards) {
  v1::BatchFindPlansRequest batch;
  EXPECT_TRUE(client::ReadPlanningFile("clients/examples/guard/shift.txtpb", batch).ok());
  for (int i = batch.agents_size(); i < guards; ++i) {
    v1::AgentTasks& agent = *batch.add_agents() = batch.agents(i % 3);
    agent.mutable_world()->MergeFrom(Parsed<v1::World>(absl::StrFormat(
        R"pb(objects { name: "cell-%d" type: "Room" }
             relations: [ "Door(cell-%d, vault)", "Door(yard, cell-%d)" ]
             values { name: "me.arrows" value: %d })pb",
        i, i, i, i % 5)));
    if (i % 7 == 0) agent.mutable_world()->add_removed_relations("Door(hall, vault)");
    if (i % 11 == 0) agent.mutable_world()->add_removed_relations("Armoury(armoury)");
  }
  *batch.mutable_options() =
      Parsed<v1::PlanOptions>("explain: true with_tree: true with_final_state: true");
  return batch;
}

TEST(PlannerService, EachAgentOfABatchGetsWhatItWouldAloneOnAnyThreadCount) {
  const RunningServer one({"--threads", "1"});
  const RunningServer four({"--threads", "4"});
  PutExample(one, "guard");
  PutExample(four, "guard");
  const v1::BatchFindPlansRequest batch = Garrison(600);
  const auto answers = four.client().Call(batch).value();
  EXPECT_TRUE(answers.SerializeAsString() == one.client().Call(batch)->SerializeAsString());

  const std::vector<v1::Plan> plans = client::Unpack(answers);
  for (int i = 0; i < batch.agents_size(); i += 13) {
    v1::BatchFindPlansRequest alone = batch;
    alone.clear_agents();
    *alone.add_agents() = batch.agents(i);
    EXPECT_EQ(client::Unpack(*one.client().Call(alone))[0].DebugString(), plans[i].DebugString());
  }
}

TEST(PlannerService, SaysWhatIsWrongWithPackedActions) {
  const RunningServer server;
  server.client()
      .Call(Parsed<v1::PutDomainRequest>("name: 'bare' domain { actions { name: 'Shout' } }"))
      .value();
  for (const auto& [agent, complaint] : std::map<std::string, std::string>{
           {"packed_actions: [0, 0, 0]", "agents[0]: packed_actions[2]: the list ends within"},
           {"packed_actions: [0, 4294967295]", "the list ends within"},
           {"packed_actions: [0, 1, 2]", "2 is no index in `words`, which has 2"},
           {"packed_actions: [1, 0]", "Nap"},
           {absl::StrCat("packed_actions: [", absl::StrJoin(std::vector(2 * 65'537, 0), ","), "]"),
            "65536"},
           {"packed_actions: [0, 0] actions { name: 'Shout' }", "not both"}}) {
    const auto checks = Parsed<v1::BatchCheckPlansRequest>(
        "domain: 'bare' words: ['Shout', 'Nap'] agents {" + agent + "}");
    EXPECT_THAT(std::string(server.client().Call(checks).status().message()),
                testing::HasSubstr(complaint));
  }
}

TEST(PlannerService, APlanChecksUntilItsWorldChanges) {
  const RunningServer server;
  PutExample(server, "guard");
  const v1::BatchFindPlansRequest batch = Garrison(3);
  const auto plans = client::Unpack(server.client().Call(batch).value());
  auto checks = Parsed<v1::BatchCheckPlansRequest>(R"(domain: "guard")");
  *checks.mutable_world() = batch.world();
  checks.mutable_world()->add_values()->set_name("thief.health");
  checks.mutable_world()->mutable_values(0)->set_value(30);
  for (int i = 0; i < batch.agents_size(); ++i) {
    *checks.add_agents()->mutable_world() = batch.agents(i).world();
    *checks.mutable_agents(i)->mutable_actions() = plans[i].actions();
  }
  checks.mutable_agents(2)->add_goal("me.health > 70");
  const auto answers = server.client().Call(checks).value().checks();
  EXPECT_EQ(answers[0].ShortDebugString(), "valid: true cost: 3");
  EXPECT_EQ(answers[1].failed_step(), 9);
  EXPECT_EQ(answers[1].condition().text(), "foe.health > 0");
  EXPECT_EQ(answers[1].condition().readings(1).value(), "-20");
  EXPECT_EQ(answers[2].failed_step(), plans[2].actions_size());

  // The same, packed as they came.
  const auto reply = server.client().Call(batch).value();
  *checks.mutable_words() = reply.words();
  for (int i = 0; const auto packed : client::PackedActionsOf(reply)) {
    checks.mutable_agents(i)->clear_actions();
    checks.mutable_agents(i++)->mutable_packed_actions()->Add(packed.begin(), packed.end());
  }
  const auto again = server.client().Call(checks).value().checks();
  for (int i = 0; i < answers.size(); ++i) {
    EXPECT_EQ(again[i].DebugString(), answers[i].DebugString());
  }

  // A final state is a world to go on from.
  auto next = Parsed<v1::FindPlanRequest>(R"pb(domain: "guard" tasks: "Defeat(me, thief)")pb");
  *next.mutable_world() = plans[1].final_state();
  EXPECT_THAT(server.client().Call(next)->plan().rank(), testing::ElementsAre(0));
}

TEST(PlannerService, DistancesFollowTheViewAndTheUnits) {
  const RunningServer server;
  PutExample(server, "forager");
  server.PutMap("m", Parsed<v1::Map>(R"(rows: ["...", ".#.", "..."] cell_size: 10
                                        doors {name: "top" rect {x: 1 y: 0}})"));
  auto request = Parsed<v1::FindPlanRequest>(R"pb(
    domain: "forager"
    tasks: "Forage(fox)"
    map: "m"
    units: UNITS_WORLD
    world {
      objects:
      [ { name: "fox" type: "Forager" }
        , { name: "nut" type: "Food" }]
      values { name: "nut.position.x" value: 25 }
    })pb");
  EXPECT_EQ(server.client().Call(request)->plan().cost(), 20);
  request.mutable_view()->add_closed_doors("top");
  EXPECT_EQ(server.client().Call(request)->plan().cost(), 60);
  request.mutable_world()->mutable_values(0)->set_value(1e300);
  EXPECT_EQ(server.client().Call(request)->plan().outcome(), v1::PLAN_OUTCOME_NO_PLAN);
}

TEST(PlannerService, NamesWhatIsWrongWithARequest) {
  const RunningServer server;
  PutExample(server, "guard");
  PutExample(server, "forager");
  const std::pair<std::string, std::string> cases[] = {
      {"", "tasks: say what to plan"},
      {R"(tasks: "Alerd")", "tasks[0]: unknown task 'Alerd'; did you mean 'Alert'?"},
      {R"(tasks: "Alert" goal: "Alarum")", "goal[0]"},
      {R"pb(world { relations: "Door(a, b)" })pb", "world.relations[0]: unknown object 'a'"},
      {"options { time_limit_seconds: nan }", "options.time_limit_seconds"},
      {"options { max_steps: -1 }", "options.max_steps"},
      {"options { strategy: 9 }", "options.strategy"},
      {R"(hddl: "x")", "not written in HDDL"},
      {R"(hddl: "x" tasks: "Alert")", "leave those fields out"},
      {R"(map: "none")", "there is no map"},
      {"view {}", "names no map"},
      {"options { max_depth: 0 }", "options.max_depth"},
  };
  for (const auto& [text, message] : cases) {
    const auto request = Parsed<v1::FindPlanRequest>(R"(domain: "guard" )" + text);
    EXPECT_THAT(server.client().Call(request).status().ToString(), testing::HasSubstr(message));
  }
  const auto no_map = Parsed<v1::FindPlanRequest>(R"pb(
    domain: "forager"
    tasks: "Forage(fox)"
    world { objects { name: "fox" type: "Forager" } })pb");
  EXPECT_THAT(server.client().Call(no_map).status().ToString(), testing::HasSubstr("name a map"));
  v1::BatchFindPlansRequest batch = Garrison(400);
  batch.mutable_agents(300)->clear_tasks();
  batch.mutable_agents(100)->clear_tasks();
  EXPECT_THAT(server.client().Call(batch).status().ToString(),
              testing::StartsWith("INVALID_ARGUMENT: agents[100]: tasks"));
}

// A search that fails a billion billion times, in no memory.
v1::FindPlanRequest EndlessSearch(const RunningServer& server) {
  EXPECT_TRUE(server.client()
                  .Call(Parsed<v1::PutDomainRequest>(R"pb(
                    name: "endless"
                    domain {
                      tasks {
                        name: "T"
                        methods {
                          name: "M"
                          parameters {
                            name: "a"
                            type: "int32"
                            range { max: 1000000000 }
                          }
                          parameters {
                            name: "b"
                            type: "int32"
                            range { max: 1000000000 }
                          }
                          preconditions: "a + b < 0"
                        }
                      }
                    })pb"))
                  .ok());
  return Parsed<v1::FindPlanRequest>(
      R"(domain: "endless" tasks: "T" options {time_limit_seconds: 300})");
}

TEST(PlannerService, ATimeLimitIsAnOutcome) {
  const RunningServer server;
  v1::FindPlanRequest request = EndlessSearch(server);
  request.mutable_options()->set_time_limit_seconds(0.02);
  const v1::Plan plan = server.client().Call(request).value().plan();
  EXPECT_EQ(plan.outcome(), v1::PLAN_OUTCOME_OVER_BUDGET);
  EXPECT_EQ(plan.limit(), v1::PLAN_LIMIT_TIME);
}

TEST(PlannerService, LongSearchesLeavePathsAnsweredAndStopWhenTheirCallersLeave) {
  RunningServer server({"--threads", "1"});
  server.PutMap("m", Rows{"..."});
  v1::FindPlanRequest request = EndlessSearch(server);
  const ScratchFolder folder;
  const Words command = {Program("wayfarer"), "--server",
                         server.address(),    "plan",
                         "endless",           folder.Write("problem", R"(tasks: "T")"),
                         "--time-limit",      "300"};
  {
    const double idle = server.process().CpuSeconds();
    Process running(command);
    Process queued(command);
    while (running.Running() && server.process().CpuSeconds() < idle + 0.1) {
      std::this_thread::sleep_for(std::chrono::milliseconds(5));
    }
    const auto paths = Parsed<v1::BatchFindPathsRequest>(R"(map: "m" groups {ends: [0, 0, 2, 0]})");
    EXPECT_THAT(server.client().Call(paths).value().costs(), testing::ElementsAre(2));
    EXPECT_TRUE(running.Running() && queued.Running());
  }
  // The planner's only thread is free again, long before either time limit.
  request.mutable_options()->set_max_steps(10);
  EXPECT_EQ(server.client().Call(request).value().plan().limit(), v1::PLAN_LIMIT_STEPS);
}

}  // namespace
}  // namespace wayfarer::test
