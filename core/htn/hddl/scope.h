#pragma once

#include <vector>

#include "core/htn/hddl/declarations.h"
#include "core/htn/hddl/document.h"
#include "core/htn/model/world.h"

namespace wayfarer::htn::hddl {

// Reads the terms and formulas of one task, method or problem, and declares its variables.
class Scope {
 public:
  // `world` holds the objects that may be named. Everything must outlive the scope.
  Scope(Document& document, const World& world, std::vector<Variable>& variables,
        size_t max_variables = kMaxVariables)
      : document_(document),
        world_(world),
        domain_(world.domain()),
        variables_(variables),
        max_variables_(max_variables) {}

  Document& document() { return document_; }

  // Gives the variable the next slot.
  void Declare(const TypedName& variable);
  // Declares the variables of a quantifier's list and returns their slots.
  std::vector<uint32_t> OpenQuantifier(Form list);
  void CloseQuantifier(size_t count) { visible_.resize(visible_.size() - count); }

  // Reads the arguments that follow `name` into `terms`, and checks them against the parameters.
  void ReadArguments(Form name, const std::vector<TypeId>& parameters, std::vector<Term>& terms);
  Subtask ReadTask(Form form);
  Expression ReadRelation(Form form) { return ReadAtom(form, true); }
  Expression ReadFluent(Form form) { return ReadAtom(form, false); }
  Expression ReadNumber(Form form);
  Expression ReadFormula(Form form);
  // Appends the conjuncts of a formula.
  void ReadConditions(Form form, std::vector<Condition>& conditions);

  // Reports a list that does not have `count` elements after its first.
  bool HasOperands(Form list, size_t count);

 private:
  Term ReadTerm(Form form);
  Expression ReadAtom(Form form, bool relation);
  Expression ReadQuantifier(Op op, Form form);
  bool IsTerm(Form form) const;

  Document& document_;
  const World& world_;
  const Domain& domain_;
  std::vector<Variable>& variables_;
  size_t max_variables_;
  std::vector<uint32_t> visible_;  // Slots, the innermost last.
};

}  // namespace wayfarer::htn::hddl
