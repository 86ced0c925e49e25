#pragma once

#include <optional>
#include <span>
#include <vector>

#include "core/htn/model/domain.h"

namespace wayfarer::htn {

// A relation, an equality of terms or a type test, or the negation of one: the conditions that are
// simple enough to reason about before the search.
struct Literal {
  static std::optional<Literal> From(const Condition& condition) {
    const bool positive = condition.test.op != Op::kNot;
    const Expression& core = positive ? condition.test : condition.test.operands[0];
    Literal literal{core.op, core.id, positive, core.terms, &condition};
    if (core.op == Op::kAtom || core.op == Op::kIsA) return literal;
    if (core.op != Op::kEqual) return std::nullopt;
    for (const Expression& side : core.operands) {
      if (side.op != Op::kTerm) return std::nullopt;
      literal.terms.push_back(side.terms[0]);
    }
    return literal;
  }

  Expression ToExpression() const {
    Expression core =
        op == Op::kEqual ? Expression::Apply(op, Expression::Of(terms[0]), Expression::Of(terms[1]))
                         : Expression{op, id, terms, {}};
    if (positive) return core;
    return Expression::Apply(Op::kNot, std::move(core));
  }

  // This literal over a task's parameters, as its caller sees it.
  Literal WithArguments(std::span<const Term> arguments) const {
    Literal result = *this;
    for (Term& term : result.terms) {
      if (term.is_variable()) term = arguments[term.slot];
    }
    return result;
  }

  bool SameAs(const Literal& other) const {
    return id == other.id && op == other.op && positive == other.positive && terms == other.terms;
  }

  Op op = Op::kAtom;
  uint32_t id = 0;
  bool positive = true;
  std::vector<Term> terms;
  const Condition* source = nullptr;  // Null for a type test that a declaration implies.
};

}  // namespace wayfarer::htn
