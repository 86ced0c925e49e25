#pragma once

#include <cmath>
#include <cstdint>
#include <limits>
#include <span>
#include <utility>
#include <vector>

#include "core/htn/model/fingerprint.h"

namespace wayfarer::htn {

// A finite number, an object's number, or a truth (1 or 0).
using Value = double;

// What division by zero, overflow, an unset fluent and the distance to an unreachable place give.
// It spreads through every operator, except that `false and x` is false and `true or x` is true.
inline constexpr Value kUndefined = std::numeric_limits<Value>::quiet_NaN();
inline bool IsDefined(Value value) { return !std::isnan(value); }

using ObjectId = uint32_t;
using SymbolId = uint32_t;
using TaskId = uint32_t;
using TypeId = uint32_t;

// A variable or a constant. The variables of a task or method live in the slots of a frame.
struct Term {
  static Term Slot(uint32_t slot) { return {slot, 0}; }
  static Term Constant(Value value) { return {kNone, value}; }

  bool is_variable() const { return slot != kNone; }
  Value In(const Value* frame) const { return is_variable() ? frame[slot] : constant; }
  auto operator<=>(const Term&) const = default;  // NOLINT(modernize-use-nullptr)

  uint32_t slot = kNone;
  Value constant = 0;
};

enum class Op : uint8_t {
  kTerm,    // terms[0]
  kAtom,    // The relation or fluent `id` of `terms`.
  kIsA,     // Whether terms[0] is of type `id`.
  kForall,  // These two range terms[0] over type `id` in operands[0].
  kExists,
  kAnd,  // These two take any number of operands.
  kOr,
  kNot,
  kEqual,
  kNotEqual,
  kLess,
  kLessEqual,
  kGreater,
  kGreaterEqual,
  kAdd,
  kSubtract,
  kMultiply,
  kDivide,
  kRemainder,
  kMin,
  kMax,
  kNegate,
  kAbs,
  kFloor,
  kSqrt,
  kDistance,  // These two take the x and y of one place, then those of another.
  kReachable,
};

// The front ends refuse formulas that nest more deeply, so code may recurse over expressions.
inline constexpr int kMaxNesting = 100;

struct Expression {
  static Expression Of(Term term) { return {Op::kTerm, 0, {term}, {}}; }
  static Expression Atom(SymbolId symbol, std::vector<Term> terms) {
    return {Op::kAtom, symbol, std::move(terms), {}};
  }
  template <typename... Operands>
  static Expression Apply(Op op, Operands... operands) {
    Expression result{op, 0, {}, {}};
    result.operands.reserve(sizeof...(operands));
    (result.operands.push_back(std::move(operands)), ...);
    return result;
  }
  // Moves one or more operands into a balanced tree, which stays shallow however many there are.
  static Expression Fold(Op op, std::span<Expression> operands) {
    if (operands.size() == 1) return std::move(operands[0]);
    const size_t half = (operands.size() + 1) / 2;
    return Apply(op, Fold(op, operands.first(half)), Fold(op, operands.subspan(half)));
  }

  bool operator==(const Expression&) const = default;

  // Calls `visit` with this expression and all those inside it, outermost first.
  template <typename Visitor>
  void ForEachPart(const Visitor& visit) const {
    visit(*this);
    for (const Expression& operand : operands) operand.ForEachPart(visit);
  }

  Op op = Op::kAnd;
  uint32_t id = 0;
  std::vector<Term> terms;
  std::vector<Expression> operands;
};

}  // namespace wayfarer::htn
