// The total-order track of the 2020 International Planning Competition, from $WAYFARER_SHARED.
#include <filesystem>
#include <fstream>
#include <sstream>

#include "absl/strings/str_split.h"
#include "gtest/gtest.h"
#include "tests/core/htn/scenario.h"
#include "tests/plan_checker/plan_checker.h"

namespace wayfarer::htn {
namespace {

class Competition : public testing::Test {
 protected:
  void SetUp() override {
    const char* shared = std::getenv("WAYFARER_SHARED");
    if (shared == nullptr) GTEST_SKIP() << "WAYFARER_SHARED is not set";
    folder_ = std::filesystem::path(shared) / "htn";
  }

  std::string Read(const std::string& name) const {
    std::ostringstream text;
    text << std::ifstream(folder_ / name).rdbuf();
    return text.str();
  }

  // Whether a plan was found. It must be valid.
  bool Solves(const std::string& domain_file, const std::string& problem_file, Strategy strategy) {
    const std::string domain = Read(domain_file);
    const std::string problem = Read(problem_file);
    Scenario scenario(domain, problem);
    if (scenario.SolveProblem({strategy, {.steps = 3'000'000}}).outcome != PlanResult::kFound) {
      return false;
    }
    EXPECT_EQ(CheckHddlPlan(domain, problem, scenario.IpcPlan()), "valid") << problem_file;
    return true;
  }

  std::filesystem::path folder_;
};

TEST_F(Competition, FeatureTestsPassWithEveryStrategy) {
  for (const std::string name :
       {"abort-iteration", "arguments", "constants", "empty-methods-empty-plan", "forall",
        "forall2", "only-primitive", "sortof", "synonymes"}) {
    const std::string stem = "feature-tests/" + name;
    for (const Strategy strategy : {Strategy::kMethodOrder, Strategy::kAny, Strategy::kCheapest}) {
      EXPECT_TRUE(Solves(stem + "-domain.hddl", stem + ".hddl", strategy)) << name;
    }
  }
}

TEST_F(Competition, NearlyAllProblemsGetValidPlansWithinAFewMillionSteps) {
  const Strings rows = absl::StrSplit(Read("problems.csv"), '\n', absl::SkipWhitespace());
  int solved = 0;
  for (size_t i = 1; i < rows.size(); ++i) {
    const Strings cells = absl::StrSplit(rows[i], ',');
    solved += Solves(cells[0], cells[1], Strategy::kAny) ? 1 : 0;
  }
  EXPECT_GE(solved, 90);
}

}  // namespace
}  // namespace wayfarer::htn
