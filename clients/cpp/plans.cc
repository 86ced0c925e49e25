#include "clients/cpp/plans.h"

#include "absl/strings/str_cat.h"

namespace wayfarer::client {

std::vector<v1::Plan> Unpack(const v1::BatchFindPlansResponse& batch) {
  std::vector<v1::Plan> plans(batch.plans().begin(), batch.plans().end());
  auto next = batch.actions().begin();
  for (int agent = 0; agent < batch.plans_size(); ++agent) {
    for (int step = 0; step < batch.action_counts(agent); ++step) {
      v1::Action& action = *plans[agent].add_actions();
      action.set_name(batch.words(*next++));
      for (uint32_t left = *next++; left > 0; --left) action.add_arguments(batch.words(*next++));
    }
  }
  return plans;
}

std::vector<std::span<const uint32_t>> PackedActionsOf(const v1::BatchFindPlansResponse& batch) {
  std::vector<std::span<const uint32_t>> parts;
  const uint32_t* next = batch.actions().data();
  for (const int count : batch.action_counts()) {
    const uint32_t* first = next;
    for (int step = 0; step < count; ++step) next += 2 + next[1];
    parts.emplace_back(first, next);
  }
  return parts;
}

std::string IpcText(const v1::Plan& plan) {
  std::string actions;
  std::string root = "root";
  std::string methods;
  for (int id = 0; id < plan.tree_size(); ++id) {
    const v1::PlanNode& node = plan.tree(id);
    if (node.depth() == 1) absl::StrAppend(&root, " ", id);
    std::string& text = node.method().empty() ? actions : methods;
    absl::StrAppend(&text, id, " ", node.name());
    for (const std::string& argument : node.arguments()) absl::StrAppend(&text, " ", argument);
    if (!node.method().empty()) absl::StrAppend(&text, " -> ", node.method());
    for (const int child : node.children()) absl::StrAppend(&text, " ", child);
    text += '\n';
  }
  return absl::StrCat("==>\n", actions, root, "\n", methods, "<==\n");
}

}  // namespace wayfarer::client
