#include "core/htn/search/planner.h"

#include "absl/strings/str_cat.h"
#include "gmock/gmock.h"
#include "tests/core/htn/scenario.h"

namespace wayfarer::htn {
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;

// The actions A, B, Count and Fail, and tasks made of them. Each method is a list of subtasks.
DomainSpec Grammar(const std::vector<std::pair<std::string, std::vector<Strings>>>& tasks) {
  DomainSpec spec{{{"Tally", "", {"n"}}}, {"Done"}, {{"tally", "Tally"}}};
  spec.actions = {{.name = "A"},
                  {.name = "B", .add = {"Done"}, .cost = "5"},
                  {.name = "Count", .assign = {"tally.n += 1"}},
                  {.name = "Fail", .preconditions = {"false"}}};
  for (const auto& [name, methods] : tasks) {
    TaskSpec& task = spec.tasks.emplace_back(TaskSpec{name});
    for (const Strings& subtasks : methods) {
      task.methods.push_back(
          {.name = absl::StrCat("M", task.methods.size()), .subtasks = subtasks});
    }
  }
  return spec;
}

class EveryStrategy : public testing::TestWithParam<Strategy> {};
INSTANTIATE_TEST_SUITE_P(Planner, EveryStrategy,
                         testing::Values(Strategy::kMethodOrder, Strategy::kAny,
                                         Strategy::kCheapest));

TEST_P(EveryStrategy, NoSumOfCostsOverflows) {
  DomainSpec spec = Grammar({{"T", {{"B", "B"}, {"A", "A"}}}});
  spec.actions[0].cost = "1e100";
  spec.actions[1].cost = "1e308";
  EXPECT_EQ(Scenario(spec).Solve({"T"}, {GetParam()}).plan.cost, 2e100);
}

TEST_P(EveryStrategy, ATaskThatOnlyRecursHasNoPlan) {
  for (const Strings& subtasks : {Strings{"T"}, {"T", "A"}, {"A", "T"}, {"B", "T", "T"}}) {
    Scenario scenario(Grammar({{"T", {subtasks}}}));
    EXPECT_EQ(scenario.Solve({"T"}, {GetParam()}).outcome, PlanResult::kNoPlan);
  }
}

TEST_P(EveryStrategy, LeftRecursionIsUnrolledAsFarAsTheGoalNeeds) {
  Scenario scenario(Grammar({{"T", {{"T", "Count"}, {"A"}}}}));
  scenario.Solve({"T"}, {GetParam()}, {"tally.n == 2"});
  EXPECT_THAT(scenario.Actions(), ElementsAre("A()", "Count()", "Count()"));
  scenario.Solve({"T"}, {GetParam()});
  EXPECT_THAT(scenario.Actions(), ElementsAre("A()"));
}

TEST_P(EveryStrategy, AFailedBranchLeavesNoEffectBehind) {
  Scenario scenario(Grammar({{"T", {{"B", "Count", "Fail"}, {"Count"}}}}));
  scenario.Solve({"T"}, {GetParam()});
  EXPECT_THAT(scenario.State(), IsEmpty());
  EXPECT_THAT(scenario.FinalState(), ElementsAre("tally.n = 1"));
}

TEST_P(EveryStrategy, EachBudgetEndsAnEndlessSearchUnderItsOwnName) {
  struct ThirdTime : Interrupter {
    bool ShouldStop() override { return ++polls >= 3; }
    int polls = 0;
  } interrupter;
  const std::pair<Budget, PlanResult::Limit> cases[] = {
      {{.steps = 500}, PlanResult::kSteps},
      {{.depth = 50}, PlanResult::kDepth},
      {{.steps = INT64_MAX, .bytes = 100'000}, PlanResult::kMemory},
      {{.steps = INT64_MAX, .interrupter = &interrupter}, PlanResult::kInterrupted},
  };
  Scenario scenario(Grammar({{"T", {{"Count", "T"}, {}}}}));
  for (const auto& [budget, limit] : cases) {
    const PlanResult& result = scenario.Solve({"T"}, {GetParam(), budget}, {"tally.n < 0"});
    EXPECT_EQ(result.outcome, PlanResult::kOverBudget);
    EXPECT_EQ(result.limit, limit);
    EXPECT_THAT(scenario.State(), IsEmpty());
  }
  EXPECT_EQ(interrupter.polls, 3);
}

TEST_P(EveryStrategy, DeepPlansDoNotUseTheStack) {
  DomainSpec spec = Grammar({});
  spec.tasks = {{"Down",
                 {{"n", "int32"}},
                 {},
                 {{.name = "Stop", .preconditions = {"n == 0"}},
                  {.name = "Go", .preconditions = {"n > 0"}, .subtasks = {"Down(n - 1)", "A"}}}}};
  Scenario scenario(spec);
  EXPECT_EQ(scenario.Solve({"Down(100000)"}, {GetParam(), {.steps = 10'000'000}}).plan.cost,
            100000);
}

TEST(Planner, ALongChainOfTasksCompilesAndPlans) {
  std::vector<std::pair<std::string, std::vector<Strings>>> tasks(20'000);
  for (size_t i = 0; i < tasks.size(); ++i) {
    tasks[i] = {absl::StrCat("T", i), {{i + 1 < tasks.size() ? absl::StrCat("T", i + 1) : "B"}}};
  }
  Scenario scenario(Grammar(tasks));
  scenario.Solve({"T0"}, {Strategy::kAny});
  EXPECT_THAT(scenario.Actions(), ElementsAre("B()"));
}

TEST(Planner, APlanTooLongToWriteDownIsOverBudget) {
  std::vector<std::pair<std::string, std::vector<Strings>>> tasks = {{"T0", {{"A"}}}};
  for (int i = 0; i < 60; ++i) {
    tasks.push_back({absl::StrCat("T", i + 1), {Strings(2, absl::StrCat("T", i))}});
  }
  EXPECT_EQ(Scenario(Grammar(tasks)).Solve({"T60"}).outcome, PlanResult::kOverBudget);
}

TEST(Planner, ATaskCutOffByDepthIsTriedAgainHigherUp) {
  Scenario scenario(Grammar({{"T", {{"Detour", "A"}, {"Job", "B"}}},
                             {"Detour", {{"Job", "A"}}},
                             {"Job", {{"Leaf", "A"}}},
                             {"Leaf", {{}}}}));
  scenario.Solve({"T"}, {.budget = {.depth = 3}});
  EXPECT_THAT(scenario.Actions(), ElementsAre("A()", "B()"));
  EXPECT_EQ(scenario.Solve({"T"}, {.budget = {.depth = 2}}).limit, PlanResult::kDepth);
}

TEST(Planner, CheapestFallsBackOnTheBestPlanSeen) {
  DomainSpec spec = Grammar({{"T", {{"B"}, {"Count", "T"}, {"A", "A"}}}});
  Scenario scenario(spec);
  const PlanResult& proven = scenario.Solve({"T"}, {Strategy::kCheapest});
  EXPECT_EQ(proven.plan.cost, 2);
  EXPECT_EQ(proven.limit, PlanResult::kNoLimit);

  spec.actions[2].cost = "0";
  Scenario endless(spec);
  const PlanResult& unproven = endless.Solve({"T"}, {Strategy::kCheapest, {.steps = 1000}});
  EXPECT_EQ(unproven.outcome, PlanResult::kFound);
  EXPECT_EQ(unproven.limit, PlanResult::kSteps);
}

TEST(Planner, CheapestImprovesOnTheFirstPlanWhereItCannotProveTheBest) {
  // Each of 40 choices doubles the states, and the dear way comes first.
  DomainSpec spec = Grammar({{"T", {Strings(40, "Bit")}}, {"Bit", {{"Dear"}, {"Cheap"}}}});
  spec.actions.push_back({.name = "Dear", .assign = {"tally.n = 2 * tally.n"}, .cost = "2"});
  spec.actions.push_back({.name = "Cheap", .assign = {"tally.n = 2 * tally.n + 1"}});
  Scenario scenario(spec);
  EXPECT_EQ(scenario.Solve({"T"}).plan.cost, 80);
  const PlanResult& result = scenario.Solve({"T"}, {Strategy::kCheapest, {.steps = 100'000}});
  EXPECT_EQ(result.limit, PlanResult::kSteps);
  EXPECT_LT(result.plan.cost, 80);
}

TEST(Planner, ReplanningReturnsOnlyAPlanOfHigherRank) {
  DomainSpec spec = Grammar({{"T", {{"U", "A"}}}, {"U", {{"B"}, {"Count"}}}});
  spec.tasks[1].methods[0].preconditions = {"Done"};
  Scenario calm(spec);
  Scenario alarmed(spec, {"Done"});
  const std::vector<uint32_t> routine = calm.Solve({"T"}).plan.MethodRanks();
  const std::vector<uint32_t> urgent = alarmed.Solve({"T"}).plan.MethodRanks();
  EXPECT_THAT(routine, ElementsAre(0, 1));
  EXPECT_EQ(calm.Solve({"T"}, {.running_plan = routine}).outcome, PlanResult::kNotBetter);
  EXPECT_EQ(calm.Solve({"T"}, {.running_plan = urgent}).outcome, PlanResult::kNotBetter);
  EXPECT_THAT(calm.Actions(), IsEmpty());
  EXPECT_EQ(alarmed.Solve({"T"}, {.running_plan = routine}).outcome, PlanResult::kFound);
}

Strings Story(const PlanResult& result) {
  constexpr const char* kVerdicts[] = {"chosen", "failed", "repeated", "too deep"};
  Strings lines;
  for (const Attempt& attempt : result.attempts) {
    lines.push_back(absl::StrCat(attempt.depth, " ", attempt.task, " ", attempt.method, " ",
                                 kVerdicts[attempt.verdict], " ", attempt.failure.condition));
    for (const auto& [name, value] : attempt.failure.values) {
      absl::StrAppend(&lines.back(), "; ", name, "=", value);
    }
  }
  return lines;
}

TEST(Planner, ExplainsWhatWasTriedWithTheValuesAtTheTime) {
  DomainSpec spec = Grammar({{"T", {{"Count", "Spend(tally, 2)"}, {}, {"T"}, {"A"}}}});
  spec.relations.emplace_back("Owns(Tally, Tally)");
  spec.actions.push_back({"Spend", {{"t", "Tally"}, {"m", "int32"}}, {"t.n - m >= 0"}});
  spec.tasks[0].methods[1].parameters = {{"other", "Tally"}};
  spec.tasks[0].methods[1].preconditions = {"Owns(tally, other)"};
  Scenario scenario(spec);
  EXPECT_THAT(
      Story(scenario.Solve({"T"}, {.attempts_to_explain = 100}, {"Done"})),
      ElementsAre("1 T() M0 chosen ", "2 Count()  chosen ",
                  "2 Spend(tally, 2)  failed t.n - m >= 0; t=tally; tally.n=1; m=2",
                  "1 T() M1 chosen ", "1 T() M1 failed Owns(tally, other); Owns(tally, ?)=false",
                  "1 T() M2 chosen ", "2 T()  repeated ", "1 T() M3 chosen ", "2 A()  chosen ",
                  "0   failed Done; Done()=false"));
  const PlanResult& brief = scenario.Solve({"T"}, {.attempts_to_explain = 2});
  EXPECT_EQ(brief.attempts.size(), 2);
  EXPECT_TRUE(brief.attempts_truncated);
}

TEST(Planner, AsksTheMapForWalkingDistances) {
  // A river runs along x = 5, and a wall along y = 5 costs a detour of 100.
  struct Valley : Walking {
    std::optional<double> Distance(Position a, Position b) override {
      if (!Reachable(a, b)) return std::nullopt;
      return std::abs(a.x - b.x) + std::abs(a.y - b.y) + ((a.y < 5) != (b.y < 5) ? 100 : 0);
    }
    bool Reachable(Position a, Position b) override { return (a.x < 5) == (b.x < 5); }
  } valley;
  const auto at = [](const char* name, const char* type, double x, double y) {
    return ObjectSpec{name, type, {{"position.x", x}, {"position.y", y}}};
  };
  Scenario scenario(
      {{{"Thing", "", {"position.x", "position.y"}}, {"Item", "Thing"}},
       {},
       {at("me", "Thing", 4, 4), at("wet", "Item", 6, 4), at("near", "Item", 4, 6),
        at("far", "Item", 0, 0)},
       {{.name = "Take", .parameters = {{"i", "Item"}}, .cost = "distance(me, i)"}},
       {{"Loot", {}, {}, {{"Any", {{"i", "Item"}}, {}, {"reachable(me, i)"}, {"Take(i)"}}}}}});
  EXPECT_EQ(scenario.Solve({"Loot"}, {.walking = &valley}).plan.cost, 102);
  EXPECT_EQ(scenario.Solve({"Loot"}, {Strategy::kCheapest, {}, &valley}).plan.cost, 8);
  EXPECT_THAT(scenario.Actions(), ElementsAre("Take(far)"));
  EXPECT_EQ(scenario.Solve({"Take(wet)"}, {.walking = &valley}).outcome, PlanResult::kNoPlan);
}

}  // namespace
}  // namespace wayfarer::htn
