#pragma once

#include <vector>

#include "core/htn/compile/literal.h"
#include "core/htn/compile/task_graph.h"
#include "core/htn/model/world.h"

namespace wayfarer::htn {

// Bounds the work of an analysis. One that runs out claims less, and is still right.
class Allowance {
 public:
  bool Take(size_t work) { return (left_ -= static_cast<int64_t>(work)) >= 0; }

 private:
  int64_t left_ = 30'000'000;
};

// For each task, the facts that some decomposition of it might add or remove.
class Footprints {
 public:
  Footprints(const Domain& domain, const std::vector<Component>& components);

  // Whether any action changes the relation.
  bool IsDynamic(SymbolId symbol) const { return dynamic_[symbol]; }

  enum Prospect : uint8_t {
    kNever,
    kInPassing,  // Only to objects that the subtask picks for itself, or it is not known.
    kOnPurpose,  // To one of its arguments, as the first object of the fact.
  };

  // Whether `subtask` of `method` might give the literal's fact that truth. `world` has the objects
  // that the method names.
  Prospect MayMake(bool truth, const Literal& literal, const Method& method, const Subtask& subtask,
                   const World& world, Allowance& allowance) const;

 private:
  // One of the task's parameters, a constant, or any object; in each case one of `type`.
  struct Argument {
    static constexpr uint32_t kAny = kNone - 1;
    auto operator<=>(const Argument&) const = default;  // NOLINT(modernize-use-nullptr)

    Term term;
    TypeId type;
  };
  struct Pattern {
    auto operator<=>(const Pattern&) const = default;  // NOLINT(modernize-use-nullptr)

    SymbolId symbol;
    bool truth;
    std::vector<Argument> arguments;
  };

  void Summarize(TaskId task, Allowance& allowance);
  Argument Generalize(Term term, TypeId type, const std::vector<Variable>& variables,
                      uint32_t arity) const;

  const Domain& domain_;
  std::vector<std::vector<Pattern>> patterns_;  // Sorted, by task.
  std::vector<bool> dynamic_;
  bool complete_ = true;
};

}  // namespace wayfarer::htn
