#include "core/htn/search/trace.h"

#include <algorithm>

namespace wayfarer::htn {

bool Trace::Unfold(uint32_t list, const Domain& domain, const Frames& frames, size_t max_nodes,
                   Meter& meter, Plan& plan) {
  plan.Clear();
  unread_.clear();
  while (list != kNone || !unread_.empty()) {
    if (list == kNone) {
      list = unread_.back();
      unread_.pop_back();
      continue;
    }
    const Event& event = events_[list];
    if (event.node.task == kNone) {
      unread_.push_back(event.previous);
      list = event.node.arguments;
      continue;
    }
    if (max_nodes-- == 0 || !meter.Spend()) return false;
    plan.nodes.push_back(event.node);
    list = event.previous;
  }
  std::ranges::reverse(plan.nodes);
  double cost = 0;
  for (Plan::Node& node : plan.nodes) {
    const Value* arguments = frames.At(std::exchange(node.arguments, plan.values.size()));
    const uint32_t arity = domain.tasks[node.task].arity;
    for (uint32_t i = 0; i < arity; ++i) plan.values.push_back(arguments[i]);
    cost += node.cost;
  }
  plan.cost = cost;
  return true;
}

}  // namespace wayfarer::htn
