#pragma once

#include <cstdint>
#include <vector>

#include "core/htn/model/domain.h"

namespace wayfarer::htn {

// A decomposition tree, with each task before its subtasks. Its actions are in the order to do
// them.
struct Plan {
  struct Node {
    bool is_action() const { return method == kNone; }

    TaskId task = 0;
    uint32_t method = kNone;  // The method's place among those of the task.
    uint32_t arguments = 0;   // Where they start in `values`.
    double cost = 0;          // Of an action.
  };

  void Clear() {
    nodes.clear();
    values.clear();
    cost = 0;
  }

  const Value* ArgumentsOf(const Node& node) const { return values.data() + node.arguments; }

  // The index of each node's parent; kNone for the tasks that were asked for.
  std::vector<uint32_t> Parents(const Domain& domain) const;

  // The methods of the compound tasks, in order. Of two plans for the same tasks, the one whose
  // ranks come first in dictionary order is the one that the domain's author prefers.
  std::vector<uint32_t> MethodRanks() const;

  std::vector<Node> nodes;
  std::vector<Value> values;
  double cost = 0;
};

}  // namespace wayfarer::htn
