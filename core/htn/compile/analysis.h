#pragma once

#include <optional>
#include <vector>

#include "core/htn/compile/footprints.h"
#include "core/htn/compile/literal.h"

namespace wayfarer::htn {

// Stage k of a method is the moment before its subtask k; the last stage is after them all.
//
// A literal that must hold at stage `last`, and that no subtask from stage `first` on can make
// true. So it must hold at every stage between the two, and can be tested long before it is due.
struct Requirement {
  Literal literal;
  uint32_t first = 0;
  uint32_t last = 0;
};

// What can be known about a domain's tasks without a world. The domain must outlive it.
class Analysis {
 public:
  static constexpr double kEndless = std::numeric_limits<double>::infinity();

  explicit Analysis(const Domain& domain);
  Analysis(const Analysis&) = delete;
  Analysis& operator=(const Analysis&) = delete;

  const Domain& domain() const { return domain_; }
  const Footprints& footprints() const { return footprints_; }

  const Component& ComponentOf(TaskId task) const { return *component_of_[task]; }
  // The fewest tasks in a decomposition, preconditions aside; kEndless if none is finite.
  double SizeOf(TaskId task) const { return sizes_[task]; }
  double SizeOf(const Method& method) const;

  // What the subtasks and the goal of a method require. `world` has the objects that it names.
  std::vector<Requirement> Requirements(const Method& method, const World& world,
                                        Allowance& allowance) const;

 private:
  bool Refine(TaskId task, const World& constants, Allowance& allowance);
  std::vector<Literal> Needs(const Task& task, const Method* method, const World& constants,
                             Allowance& allowance) const;

  const Domain& domain_;
  std::vector<Component> components_;
  Footprints footprints_;
  std::vector<const Component*> component_of_;
  std::vector<double> sizes_;
  // Literals over a task's parameters that hold whenever a decomposition of it starts.
  std::vector<std::vector<Literal>> needs_;
};

}  // namespace wayfarer::htn
