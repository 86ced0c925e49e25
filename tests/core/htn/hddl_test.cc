#include "core/htn/hddl/hddl.h"

#include <random>

#include "absl/strings/str_replace.h"
#include "gmock/gmock.h"
#include "tests/core/htn/scenario.h"
#include "tests/plan_checker/plan_checker.h"

namespace wayfarer::htn {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

constexpr char kPost[] = R"((define (domain post) ; Letters go by van.
  (:types van letter - thing town)
  (:constants Depot - town)
  (:predicates (at ?x - thing ?t - town) (sealed ?l - letter))
  (:functions (fuel ?v - van) (spare) (total-cost) - number)
  (:task deliver :parameters (?l - letter ?t - town))
  (:method stay :parameters (?l - letter) :task (deliver ?l depot) :subtasks ())
  (:method go :parameters (?to ?from - town ?v - thing ?l - letter) :task (deliver ?l ?to)
    :precondition (at ?l ?from)
    :subtasks (and (b (drive ?v ?l ?from ?to)) (a (seal ?l)))
    :ordering (and (< a b))
    :constraints (not (= ?from ?to)))
  (:action seal :parameters (?l - letter) :effect (sealed ?l))
  (:action drive :parameters (?v - van ?l - letter ?a ?b - town)
    :precondition (and (forall (?x - letter) (sealed ?x)) (>= (fuel ?v) 2))
    :effect (and (at ?l ?b) (not (at ?l ?a)) (increase (total-cost) (* 2 (fuel ?v)))
                 (assign (fuel ?v) (spare)) (assign (spare) (fuel ?v))))))";

constexpr char kRound[] = R"((define (problem round) (:domain post)
  (:objects Old Unset Blue - van Bill - letter York Leeds - town)
  (:htn :parameters (?t - town) :ordered-subtasks (deliver bill ?t))
  (:init (at bill york) (= (fuel old) 1) (= (fuel blue) 3) (= (spare) 7) (= (total-cost) 0))
  (:goal (at BILL leeds)) (:metric minimize (total-cost))))";

std::string Edited(const std::string& text, const std::string& from, const std::string& to) {
  EXPECT_THAT(text, HasSubstr(from));
  return absl::StrReplaceAll(text, {{from, to}});
}

TEST(Hddl, AVastEffectEndsTheSearchUnderTheNameOfWhatStoppedIt) {
  struct AtOnce : Interrupter {
    bool ShouldStop() override { return true; }
  } interrupter;
  std::string objects;
  for (int i = 0; i < 1100; ++i) objects += " o" + std::to_string(i);
  Scenario scenario(
      "(define (domain d) (:predicates (p ?a ?b)) (:action all :effect (forall (?a ?b) (p ?a "
      "?b))))",
      "(define (problem q) (:domain d) (:objects" + objects + ") (:htn :subtasks (all)) (:init))");
  for (Interrupter* stop : std::initializer_list<Interrupter*>{&interrupter, nullptr}) {
    const PlanResult& result =
        scenario.SolveProblem({Strategy::kAny, {.steps = INT64_MAX, .interrupter = stop}});
    EXPECT_EQ(result.limit, stop != nullptr ? PlanResult::kInterrupted : PlanResult::kMemory);
    EXPECT_LT(result.steps, 2'000'000);
  }
}

TEST(Hddl, PlansWithTypesConstraintsAndSimultaneousNumericEffects) {
  Scenario scenario(kPost, kRound);
  EXPECT_EQ(scenario.SolveProblem().plan.cost, 6);
  EXPECT_THAT(scenario.Actions(), ElementsAre("seal(Bill)", "drive(Blue, Bill, York, Leeds)"));
  EXPECT_THAT(scenario.FinalState(),
              testing::IsSupersetOf({"at(Bill, Leeds)", "fuel(Blue) = 7", "spare() = 3"}));
}

TEST(Hddl, EverySpellingGivesTheSamePlan) {
  const std::pair<std::string, std::string> edits[] = {
      {"(< a b)", "(a < b)"},
      {"(and (< a b))", "(> b a)"},
      {":ordering", ":order"},
      {":subtasks", ":TASKS"},
      {"\n", "\r\n"},
      {"\n", "\r"},
      {"(define", "\xEF\xBB\xBF(DEFINE"},
      {"(at ?l ?from)", "(and (or (AT ?L ?From)) (imply (sealed ?l) (= 1 2)))"},
      {"(>= (fuel ?v) 2)", "(exists (?w - van) (and (= ?w ?v) (< (- (fuel ?w)) (+ -4 1 1))))"},
      {":effect (sealed ?l)", ":effect (forall (?m - letter) (when (= ?m ?l) (sealed ?m)))"},
      {"(increase (total-cost)", "(increase total-cost"},
  };
  for (const auto& [from, to] : edits) {
    Scenario scenario(Edited(kPost, from, to), kRound);
    EXPECT_EQ(scenario.SolveProblem({Strategy::kAny}).plan.cost, 6) << to;
  }
}

std::string MistakeIn(const std::string& domain_text, const std::string& problem_text) {
  const absl::StatusOr<Domain> domain = ReadHddlDomain(domain_text);
  return std::string(
      (domain.ok() ? ReadHddlProblem(*domain, problem_text).status() : domain.status()).message());
}

TEST(Hddl, MistakesInADomainAreNamedWithTheirPlace) {
  const std::array<std::string, 3> cases[] = {
      {"(a (seal", "(a (seel", "line 10, column 52: unknown task 'seel'; did you mean 'seal'?"},
      {"(a (seal ?l))", "(a (seal ?l ?l))", "'seal' takes 1 argument, not 2"},
      {"(a (seal ?l))", "(a (seal ?to))", "must be of type letter, but '?to' is of type town"},
      {"(at ?l ?from)", "(at ?l ?form)", "unknown variable '?form'; did you mean '?from'?"},
      {"(sealed ?x)", "(seald ?x)", "unknown predicate 'seald'"},
      {":precondition (at", ":preconditions (at", "did you mean ':precondition'?"},
      {"(and (< a b))", "()", "partial order is not supported"},
      {"(< a b)", "(< a b) (< b a)", "circular"},
      {"(< a b)", "(< a c)", "unknown subtask 'c'"},
      {"(:action seal", "(:durative-action seal", "durative actions are not supported"},
      {"(:action seal", "(:action drive", "'drive' is declared twice"},
      {"?x - thing", "?x - (either van letter)", "'either' types are not supported"},
      {"- thing town", "- thing thing - van town", "its own ancestor"},
      {":subtasks ())", ":subtasks ()", "line 1, column 1: this '(' is never closed"},
      {"(sealed ?x)", std::string(100'000, '('), "nest more than 100 deep"},
      {"(define", "\xFF\xFE(define", "HDDL is ASCII text"},
      {"(domain post)", "(problem post)", "expected (define (domain NAME) ...)"},
  };
  for (const auto& [from, to, message] : cases) {
    EXPECT_THAT(MistakeIn(Edited(kPost, from, to), kRound), HasSubstr(message));
  }
  EXPECT_THAT(MistakeIn("", kRound), HasSubstr("found nothing"));
}

TEST(Hddl, MistakesInAProblemAreNamed) {
  const std::array<std::string, 3> cases[] = {
      {"(at bill york)", "(at bill yorke)", "unknown object 'yorke'; did you mean 'York'?"},
      {"(at bill york)", "(at york york)", "must be of type thing"},
      {"(spare) 7", "(spare) (fuel old)", "expected a number"},
      {"(spare) 7", "(spare) nan", "unknown function 'nan'"},
      {"York Leeds", "York Leeds Bill", "declared with two types"},
      {"(?t - town)", "(?t ?T - town)", "'?T' is declared twice"},
      {"(:htn", "(:requirements", "no :htn"},
      {":ordered-subtasks (deliver bill ?t)", ":subtasks (and (seal bill) (seal bill))",
       "partial order"},
  };
  for (const auto& [from, to, message] : cases) {
    EXPECT_THAT(MistakeIn(kPost, Edited(kRound, from, to)), HasSubstr(message));
  }
}

TEST(Hddl, TheMetricMayGoWithoutParenthesesLikeAnyFunction) {
  const Domain domain = ReadHddlDomain(kPost).value();
  const auto is_other = [&](const std::string& metric) {
    return ReadHddlProblem(domain, Edited(kRound, "minimize (total-cost)", metric))
        ->has_other_metric;
  };
  EXPECT_FALSE(is_other("minimize total-cost"));
  EXPECT_TRUE(is_other("minimize spare"));
}

TEST(Hddl, AProblemsFormulasHaveALimitOnTheirSize) {
  std::string large = "(and";
  for (int i = 0; i < 90'000; ++i) large += "(sealed bill)";
  large += ")";
  EXPECT_THAT(MistakeIn(kPost, Edited(kRound, "(at BILL leeds)", large)), HasSubstr("262144"));
  EXPECT_THAT(MistakeIn(kPost, Edited(kRound, "(:htn", "(:htn :constraints" + large)),
              HasSubstr("262144"));
}

TEST(Hddl, DamagedTextIsRefusedOrPlansWithoutHarm) {
  std::mt19937 random(1);
  int accepted = 0;
  for (int i = 0; i < 1500; ++i) {
    std::string texts[] = {kPost, kRound};
    std::string& text = texts[i % 2];
    // Moving or dropping a stretch between spaces often keeps the parentheses balanced.
    const size_t start = text.rfind(' ', 8 + random() % (text.size() - 8));
    const std::string stretch =
        text.substr(start, text.find(' ', start + 1 + random() % 20) - start);
    if (random() % 2 == 0) text.erase(start, stretch.size());
    if (random() % 2 == 0) text.insert(text.rfind(' ', 8 + random() % text.size()), stretch);
    if (!MistakeIn(texts[0], texts[1]).empty()) continue;
    ++accepted;
    EXPECT_NE(Scenario(texts[0], texts[1]).SolveProblem({Strategy::kCheapest}).outcome,
              PlanResult::kOverBudget);
  }
  EXPECT_GT(accepted, 40);
  EXPECT_LT(accepted, 750);
}

TEST(PlanChecker, AcceptsARightPlanAndNoWrongOne) {
  const std::string plan =
      "==>\n1 seal bill\n2 drive blue bill york leeds\nroot 0\n0 deliver bill leeds -> go 1 2\n<==";
  EXPECT_EQ(CheckHddlPlan(kPost, kRound, plan), "valid");
  const std::array<std::string, 3> cases[] = {
      {"blue", "old", "not possible"},
      {"blue", "bill", "not possible"},
      {"york", "depot", "does not apply"},
      {"go 1 2", "go 2 1", "does not apply"},
      {"go 1 2", "stay", "does not apply"},
      {"leeds", "depot", "goal"},
      {"root 0", "3 seal bill\nroot 0", "not part of the tree"},
      {"root 0", "root 1", "root is wrong"},
      {"==>", "==>\n3 seal bill", "out of order"},
  };
  for (const auto& [from, to, message] : cases) {
    EXPECT_THAT(CheckHddlPlan(kPost, kRound, Edited(plan, from, to)), HasSubstr(message));
  }
}

}  // namespace
}  // namespace wayfarer::htn
