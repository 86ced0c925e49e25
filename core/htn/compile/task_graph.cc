#include "core/htn/compile/task_graph.h"

#include <algorithm>

namespace wayfarer::htn {
namespace {

using Graph = std::vector<std::vector<TaskId>>;

// Appends the unseen tasks that `start` leads to, each after those it leads to. Uses up the edges.
void PostOrder(Graph& graph, TaskId start, std::vector<bool>& seen, std::vector<TaskId>& order) {
  if (seen[start]) return;
  seen[start] = true;
  for (std::vector<TaskId> path = {start}; !path.empty();) {
    std::vector<TaskId>& edges = graph[path.back()];
    if (edges.empty()) {
      order.push_back(path.back());
      path.pop_back();
      continue;
    }
    const TaskId next = edges.back();
    edges.pop_back();
    if (!seen[next]) path.push_back(next);
    seen[next] = true;
  }
}

}  // namespace

// Kosaraju's algorithm.
std::vector<Component> FindComponents(const Domain& domain) {
  const size_t count = domain.tasks.size();
  Graph uses(count);
  Graph used_by(count);
  for (TaskId task = 0; task < count; ++task) {
    for (const Method& method : domain.tasks[task].methods) {
      for (const Subtask& subtask : method.subtasks) {
        uses[task].push_back(subtask.task);
        used_by[subtask.task].push_back(task);
      }
    }
  }
  std::vector<bool> seen(count);
  std::vector<TaskId> order;
  for (TaskId task = 0; task < count; ++task) PostOrder(used_by, task, seen, order);
  std::ranges::reverse(order);

  seen.assign(count, false);
  std::vector<Component> components;
  std::vector<uint32_t> component_of(count, kNone);
  for (const TaskId start : order) {
    if (seen[start]) continue;
    Component& component = components.emplace_back();
    PostOrder(uses, start, seen, component.tasks);
    for (const TaskId task : component.tasks) component_of[task] = start;
    for (const TaskId task : component.tasks) {
      for (const Method& method : domain.tasks[task].methods) {
        for (const Subtask& subtask : method.subtasks) {
          if (component_of[subtask.task] != start) continue;
          component.recursive = true;
          component.nests |= &subtask != &method.subtasks.back();
        }
      }
    }
  }
  return components;
}

}  // namespace wayfarer::htn
