#include "core/htn/search/plan.h"

namespace wayfarer::htn {

std::vector<uint32_t> Plan::Parents(const Domain& domain) const {
  std::vector<uint32_t> parents;
  parents.reserve(nodes.size());
  std::vector<uint32_t> vacancies;  // A task's index, once for each subtask still to come.
  for (const Node& node : nodes) {
    parents.push_back(vacancies.empty() ? kNone : vacancies.back());
    if (!vacancies.empty()) vacancies.pop_back();
    if (node.is_action()) continue;
    const Method& method = domain.tasks[node.task].methods[node.method];
    vacancies.insert(vacancies.end(), method.subtasks.size(), parents.size() - 1);
  }
  return parents;
}

std::vector<uint32_t> Plan::MethodRanks() const {
  std::vector<uint32_t> ranks;
  for (const Node& node : nodes) {
    if (!node.is_action()) ranks.push_back(node.method);
  }
  return ranks;
}

}  // namespace wayfarer::htn
