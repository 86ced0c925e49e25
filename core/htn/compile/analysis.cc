#include "core/htn/compile/analysis.h"

#include <algorithm>

namespace wayfarer::htn {
namespace {

constexpr size_t kMostNeeds = 64;
constexpr double kLargestSize = 1e9;

bool Contains(const std::vector<Literal>& literals, const Literal& literal) {
  return std::ranges::any_of(literals, [&](const Literal& other) { return other.SameAs(literal); });
}

}  // namespace

Analysis::Analysis(const Domain& domain)
    : domain_(domain),
      components_(FindComponents(domain)),
      footprints_(domain, components_),
      component_of_(domain.tasks.size()),
      sizes_(domain.tasks.size(), kEndless),
      needs_(domain.tasks.size()) {
  const World constants(domain);
  Allowance allowance;
  for (const Component& component : components_) {
    // A task starts out needing everything, and needs less with each way to finish that is found.
    for (bool changed = true; changed && allowance.Take(0);) {
      changed = false;
      for (const TaskId task : component.tasks) changed |= Refine(task, constants, allowance);
      changed &= component.recursive;
    }
    const bool settled = allowance.Take(0);
    for (const TaskId task : component.tasks) {
      component_of_[task] = &component;
      if (settled) continue;
      needs_[task].clear();
      sizes_[task] = 1;
    }
  }
}

double Analysis::SizeOf(const Method& method) const {
  double size = 1;
  for (const Subtask& subtask : method.subtasks) size += sizes_[subtask.task];
  return size == kEndless ? size : std::min(size, kLargestSize);
}

bool Analysis::Refine(TaskId id, const World& constants, Allowance& allowance) {
  const Task& task = domain_.tasks[id];
  bool changed = false;
  const auto merge = [&](const Method* method, double size) {
    std::vector<Literal> needs = Needs(task, method, constants, allowance);
    if (sizes_[id] == kEndless) {
      needs_[id] = std::move(needs);
    } else if (std::erase_if(needs_[id], [&](auto& need) { return !Contains(needs, need); }) > 0) {
      changed = true;
    }
    changed |= size < sizes_[id];
    sizes_[id] = std::min(sizes_[id], size);
  };
  if (task.primitive) merge(nullptr, 1);
  for (const Method& method : task.methods) {
    if (!allowance.Take(16 + method.subtasks.size() + method.preconditions.size())) break;
    if (const double size = SizeOf(method); size != kEndless) merge(&method, size);
  }
  return changed;
}

std::vector<Literal> Analysis::Needs(const Task& task, const Method* method, const World& constants,
                                     Allowance& allowance) const {
  std::vector<Literal> needs;
  const auto add = [&](std::optional<Literal> literal) {
    const auto is_local = [&](Term term) { return term.is_variable() && term.slot >= task.arity; };
    if (!literal || needs.size() == kMostNeeds || std::ranges::any_of(literal->terms, is_local)) {
      return;
    }
    if (!Contains(needs, *literal)) needs.push_back(*std::move(literal));
  };
  for (const Condition& condition : task.preconditions) add(Literal::From(condition));
  if (method == nullptr) return needs;
  for (uint32_t slot = 0; slot < task.arity; ++slot) {
    const TypeId type = method->variables[slot].type;
    if (domain_.types.IsA(task.variables[slot].type, type)) continue;
    add(Literal{Op::kIsA, type, true, {Term::Slot(slot)}});
  }
  for (const Condition& condition : method->preconditions) add(Literal::From(condition));
  for (Requirement& requirement : Requirements(*method, constants, allowance)) {
    if (requirement.first == 0) add(std::move(requirement.literal));
  }
  return needs;
}

std::vector<Requirement> Analysis::Requirements(const Method& method, const World& world,
                                                Allowance& allowance) const {
  constexpr size_t kWorkOfARequirement = 64;
  std::vector<Requirement> requirements;
  const auto pull_up = [&](Literal literal, uint32_t stage) {
    const bool dynamic = literal.op == Op::kAtom && footprints_.IsDynamic(literal.id);
    uint32_t first = dynamic ? stage : 0;
    while (first > 0 &&
           footprints_.MayMake(literal.positive, literal, method, method.subtasks[first - 1], world,
                               allowance) == Footprints::kNever) {
      --first;
    }
    requirements.push_back({std::move(literal), first, stage});
  };
  for (uint32_t stage = 0; stage < method.subtasks.size(); ++stage) {
    const Subtask& subtask = method.subtasks[stage];
    if (!allowance.Take(kWorkOfARequirement * needs_[subtask.task].size())) break;
    for (const Literal& need : needs_[subtask.task]) {
      pull_up(need.WithArguments(subtask.arguments), stage);
    }
  }
  for (const Condition& goal : method.goal) {
    if (auto literal = Literal::From(goal)) pull_up(*std::move(literal), method.subtasks.size());
  }
  return requirements;
}

}  // namespace wayfarer::htn
