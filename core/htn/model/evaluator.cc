#include "core/htn/model/evaluator.h"

#include <algorithm>
#include <cmath>

namespace wayfarer::htn {
namespace {

// Adding zero turns -0 into 0, so that equal values have equal bits.
Value Normalize(Value value) { return std::isfinite(value) ? value + 0.0 : kUndefined; }

// Unary operators ignore `b`.
[[gnu::always_inline]] inline Value Calculate(Op op, Value a, Value b) {
  if (std::isunordered(a, b)) return kUndefined;
  // clang-format off
  switch (op) {
    case Op::kNot:          return 1 - a;
    case Op::kEqual:        return a == b;
    case Op::kNotEqual:     return a != b;
    case Op::kLess:         return a < b;
    case Op::kLessEqual:    return a <= b;
    case Op::kGreater:      return a > b;
    case Op::kGreaterEqual: return a >= b;
    case Op::kAdd:          return Normalize(a + b);
    case Op::kSubtract:     return Normalize(a - b);
    case Op::kMultiply:     return Normalize(a * b);
    case Op::kDivide:       return Normalize(a / b);
    case Op::kRemainder:    return Normalize(std::fmod(a, b));
    case Op::kMin:          return std::min(a, b);
    case Op::kMax:          return std::max(a, b);
    case Op::kNegate:       return 0 - a;
    case Op::kAbs:          return std::abs(a);
    case Op::kFloor:        return std::floor(a);
    case Op::kSqrt:         return Normalize(std::sqrt(a));
    default:                return kUndefined;
  }
  // clang-format on
}

}  // namespace

Value Evaluator::EvaluateOperator(const Expression& expression, Value* frame) {
  meter_->Hasten(1);
  switch (expression.op) {
    case Op::kIsA:
      return world_->IsA(expression.terms[0].In(frame), expression.id);
    case Op::kForall:
    case Op::kExists:
      return Quantify(expression, frame);
    case Op::kAnd:
    case Op::kOr:
      return Connect(expression, frame);
    case Op::kDistance:
    case Op::kReachable:
      return AskMap(expression, frame);
    default:
      const std::vector<Expression>& operands = expression.operands;
      const Value a = Evaluate(operands[0], frame);
      return Calculate(expression.op, a, operands.size() > 1 ? Evaluate(operands[1], frame) : 0);
  }
}

Value Evaluator::Connect(const Expression& junction, Value* frame) {
  const Value decisive = junction.op == Op::kOr;
  Value result = 1 - decisive;
  for (const Expression& operand : junction.operands) {
    const Value value = Evaluate(operand, frame);
    if (value == decisive) return decisive;
    if (!IsDefined(value)) result = kUndefined;
  }
  return result;
}

Value Evaluator::Quantify(const Expression& quantifier, Value* frame) {
  const Value decisive = quantifier.op == Op::kExists;
  Value result = 1 - decisive;
  for (const ObjectId object : world_->ObjectsOf(quantifier.id)) {
    if (!meter_->Spend()) return kUndefined;
    frame[quantifier.terms[0].slot] = object;
    const Value value = Evaluate(quantifier.operands[0], frame);
    if (value == decisive) return decisive;
    if (!IsDefined(value)) result = kUndefined;
  }
  return result;
}

Value Evaluator::AskMap(const Expression& query, Value* frame) {
  constexpr int64_t kWorkOfAPathSearch = 64;
  meter_->Hasten(kWorkOfAPathSearch);
  if (walking_ == nullptr || !meter_->Spend()) return kUndefined;
  const Position from{Evaluate(query.operands[0], frame), Evaluate(query.operands[1], frame)};
  const Position to{Evaluate(query.operands[2], frame), Evaluate(query.operands[3], frame)};
  if (query.op == Op::kReachable) return walking_->Reachable(from, to);
  return Normalize(walking_->Distance(from, to).value_or(kUndefined));
}

inline bool Evaluator::Commit(const Write& write, std::vector<Change>& log) {
  const Op combine = write.effect->combine;
  const Value value = combine == Op::kTerm
                          ? write.value
                          : Calculate(combine, world_->ValueOf(write.atom), write.value);
  if (!IsDefined(value)) return false;
  world_->Set(write.atom, value, log);
  return true;
}

// Writes the effect for every binding of its quantifiers from the given one on.
bool Evaluator::Expand(const Task& action, const Effect& effect, size_t quantifier, Value* frame,
                       std::vector<Change>& log) {
  if (quantifier < effect.for_each.size()) {
    const uint32_t slot = effect.for_each[quantifier];
    for (const ObjectId object : world_->ObjectsOf(action.variables[slot].type)) {
      frame[slot] = object;
      // A limit of its own keeps one action from filling memory between two checks of the budget.
      constexpr size_t kMaxWrites = 1 << 20;
      if (postponed_.size() > kMaxWrites) return meter_->Overflow();
      if (!meter_->Spend()) return false;
      if (!Expand(action, effect, quantifier + 1, frame, log)) return false;
    }
    return true;
  }
  if (effect.when && !Holds(*effect.when, frame)) return true;
  const Write write{&effect, world_->Intern(effect.atom.id, effect.atom.terms, frame),
                    effect.kind == Effect::kAssign
                        ? Evaluate(effect.value, frame)
                        : static_cast<Value>(effect.kind == Effect::kAdd)};
  if (!action.simultaneous) return Commit(write, log);
  postponed_.push_back(write);
  return true;
}

Evaluator::Obstacle Evaluator::Perform(const Task& action, Value* frame, std::vector<Change>& log,
                                       Value& cost) {
  for (const Condition& precondition : action.preconditions) {
    if (!Holds(precondition.test, frame)) return {.condition = &precondition};
  }
  cost = Evaluate(action.cost.test, frame);
  constexpr Value kMostCost = 1e100;  // So that no sum of costs overflows.
  if (!(cost >= 0 && cost <= kMostCost)) return {.condition = &action.cost};

  const size_t start = log.size();
  const auto abandon = [&](const Effect* effect) {
    world_->Undo(std::span(log).subspan(start));
    log.resize(start);
    return Obstacle{.effect = effect};
  };
  postponed_.clear();
  for (const Effect& effect : action.effects) {
    if (!Expand(action, effect, 0, frame, log)) return abandon(&effect);
  }
  for (const Write& write : postponed_) {
    if (!Commit(write, log)) return abandon(write.effect);
  }
  return {};
}

}  // namespace wayfarer::htn
