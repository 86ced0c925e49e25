#include "core/htn/hddl/hddl.h"
#include "core/htn/search/portfolio.h"
#include "core/htn/search/search.h"
#include "gtest/gtest.h"
#include "tests/core/htn/scenario.h"
#include "tests/core/htn/toy_domain.h"
#include "tests/plan_checker/plan_checker.h"

namespace wayfarer::htn {
namespace {

constexpr uint32_t kPuzzles = 1500;

template <typename Item>
Strings InGameNotation(const std::vector<Item>& items) {
  Strings texts(items.size());
  for (size_t i = 0; i < items.size(); ++i) texts[i] = toy::GameText(items[i]);
  return texts;
}

TEST(RandomDomains, GiveThePlanThatPlainBacktrackingMeetsFirst) {
  uint32_t solvable = 0;
  for (uint32_t seed = 0; seed < kPuzzles; ++seed) {
    const toy::Puzzle puzzle = toy::Puzzle::Generate(seed, false);
    SCOPED_TRACE(puzzle.HddlDomain() + puzzle.HddlProblem());
    // Plain backtracking takes exponential time to fail.
    const auto expected = toy::LeastCost(puzzle) ? toy::FirstPlan(puzzle) : std::nullopt;
    const PlanResult::Outcome outcome = expected ? PlanResult::kFound : PlanResult::kNoPlan;
    solvable += expected ? 1 : 0;

    Scenario game(puzzle.Spec(), InGameNotation(puzzle.facts));
    const Strings before = game.State();
    ASSERT_EQ(game.Solve(InGameNotation(puzzle.steps), {}, InGameNotation(puzzle.goal)).outcome,
              outcome);
    ASSERT_EQ(game.Actions(), expected.value_or(Strings()));
    ASSERT_EQ(game.State(), before);

    Scenario hddl(puzzle.HddlDomain(), puzzle.HddlProblem());
    ASSERT_EQ(hddl.SolveProblem({.attempts_to_explain = 100}).outcome, outcome);
    ASSERT_EQ(hddl.Actions(), expected.value_or(Strings()));
  }
  EXPECT_GT(solvable, kPuzzles / 5);
  EXPECT_LT(solvable, kPuzzles * 4 / 5);
}

TEST(RandomDomains, EveryStrategyFindsAValidPlanExactlyIfThereIsOne) {
  for (uint32_t seed = 0; seed < kPuzzles; ++seed) {
    const toy::Puzzle puzzle = toy::Puzzle::Generate(seed, seed % 4 != 0);
    const std::string domain = puzzle.HddlDomain();
    const std::string problem = puzzle.HddlProblem();
    SCOPED_TRACE(domain + problem);
    const std::optional<int> least = toy::LeastCost(puzzle);
    Scenario scenario(domain, problem);
    for (const Strategy strategy : {Strategy::kMethodOrder, Strategy::kAny, Strategy::kCheapest}) {
      SCOPED_TRACE(static_cast<int>(strategy));
      const PlanResult& result = scenario.SolveProblem({strategy, {.steps = 10'000'000}});
      ASSERT_EQ(result.outcome, least ? PlanResult::kFound : PlanResult::kNoPlan);
      ASSERT_EQ(result.limit, PlanResult::kNoLimit);
      if (!least) continue;
      ASSERT_EQ(CheckHddlPlan(domain, problem, scenario.IpcPlan()), "valid");
      ASSERT_TRUE(strategy != Strategy::kCheapest || result.plan.cost == *least);
    }
  }
}

// Small problems never get past the portfolio's first tactic, so this runs each directly.
TEST(RandomDomains, EveryTacticIsComplete) {
  Search search;
  Plan plan;
  for (uint32_t seed = kPuzzles; seed < kPuzzles + kPuzzles / 4; ++seed) {
    const toy::Puzzle puzzle = toy::Puzzle::Generate(seed, true);
    SCOPED_TRACE(puzzle.HddlDomain() + puzzle.HddlProblem());
    const Program program(ReadHddlDomain(puzzle.HddlDomain()).value());
    HddlProblem problem = ReadHddlProblem(program.domain(), puzzle.HddlProblem()).value();
    Network network(program, problem.network);
    const auto expected =
        toy::LeastCost(puzzle) ? Search::Result::kFound : Search::Result::kExhausted;
    Portfolio portfolio;
    for (int turn = 0; turn < 16; ++turn) {
      Tactic tactic = portfolio.Next();
      tactic.patience = INT64_MAX;
      Meter meter(10'000'000, nullptr);
      ASSERT_EQ(search.Run({network, problem.world, nullptr, meter, nullptr, UINT32_MAX, 1 << 28},
                           tactic, plan),
                expected);
    }
  }
}

}  // namespace
}  // namespace wayfarer::htn
