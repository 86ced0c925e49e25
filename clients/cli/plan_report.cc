#include "clients/cli/plan_report.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "clients/cli/report.h"

namespace wayfarer::cli {
namespace {

std::string Indent(int depth) {
  constexpr int kDeepest = 40;
  std::string spaces(2 * std::clamp(depth, 1, kDeepest), ' ');
  return spaces;
}

template <typename Task>
std::string CallText(const Task& task) {
  return absl::StrCat(task.name(), "(", absl::StrJoin(task.arguments(), ", "), ")");
}

std::string ConditionText(const v1::FailedCondition& condition) {
  const auto reading = [](std::string* out, const v1::Reading& value) {
    absl::StrAppend(out, value.name(), " = ", value.value());
  };
  if (condition.readings().empty()) return condition.text();
  return absl::StrCat(condition.text(), "  [", absl::StrJoin(condition.readings(), ", ", reading),
                      "]");
}

std::string AttemptText(const v1::Attempt& attempt) {
  std::string text = Indent(attempt.depth()) + (attempt.task().empty() ? "goal" : attempt.task());
  if (!attempt.method().empty()) absl::StrAppend(&text, " by ", attempt.method());
  switch (attempt.verdict()) {
    case v1::VERDICT_FAILED:
      return absl::StrCat(text, ": fails ", ConditionText(attempt.condition()), "\n");
    case v1::VERDICT_REPEATED:
      return text + ": already tried in this state\n";
    case v1::VERDICT_TOO_DEEP:
      return text + ": too deep\n";
    default:
      return text + "\n";
  }
}

std::string Headline(const v1::Plan& plan) {
  std::string text = ShortName(plan.outcome());
  if (plan.outcome() == v1::PLAN_OUTCOME_FOUND) {
    absl::StrAppend(&text, "  cost ", NumberText(plan.cost()), "  actions ", plan.actions_size());
  }
  if (plan.limit() != v1::PLAN_LIMIT_UNSPECIFIED) {
    absl::StrAppend(&text, "  limit ", ShortName(plan.limit()), " after ", plan.steps(), " steps",
                    plan.outcome() == v1::PLAN_OUTCOME_FOUND ? "; a cheaper plan may exist" : "");
  }
  return text + "\n";
}

}  // namespace

std::string PlanText(const v1::Plan& plan) {
  std::string text = Headline(plan);
  for (const v1::Action& action : plan.actions()) {
    absl::StrAppend(&text, "  ", CallText(action), "\n");
  }
  if (!plan.tree().empty()) {
    absl::StrAppend(&text, "Tree, of rank ", absl::StrJoin(plan.rank(), ","), ":\n");
  }
  for (const v1::PlanNode& node : plan.tree()) {
    absl::StrAppend(&text, Indent(node.depth()), CallText(node),
                    node.method().empty() ? "" : " by ", node.method(), "\n");
  }
  if (plan.has_final_state()) text += "Final state:\n";
  for (const std::string& fact : plan.final_state().relations()) {
    absl::StrAppend(&text, "  ", fact, "\n");
  }
  for (const v1::PropertyValue& property : plan.final_state().values()) {
    absl::StrAppend(&text, "  ", property.name(), " = ", NumberText(property.value()), "\n");
  }
  if (plan.has_explanation()) text += "Tried:\n";
  for (const v1::Attempt& attempt : plan.explanation().attempts()) text += AttemptText(attempt);
  if (plan.explanation().truncated()) text += "  ...\n";
  return text;
}

std::string PlanText(const v1::PlanCheck& check) {
  if (check.valid()) return absl::StrCat("VALID  cost ", NumberText(check.cost()), "\n");
  return absl::StrCat("INVALID  step ", check.failed_step(), " fails ",
                      ConditionText(check.condition()), "\n");
}

}  // namespace wayfarer::cli
