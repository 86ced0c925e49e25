// The kinds of formula, and their types. The grammar of expressions is in formula_grammar.cc.
#include "core/htn/game/formula.h"

#include <algorithm>

#include "absl/strings/str_cat.h"

namespace wayfarer::htn::game {

absl::StatusOr<Condition> Formula::ReadCondition() {
  Typed condition = ParseExpression();
  scanner_.ExpectEnd();
  Require(condition, kTruthType);
  return Finish(Condition{std::move(condition.expression), std::string(text_)});
}

absl::StatusOr<Condition> Formula::ReadCost() {
  Typed cost = ParseExpression();
  Require(cost, kNumberType);
  if (cost.expression.op == Op::kTerm && cost.expression.terms[0].constant < 0) {
    scanner_.Fail(cost.start, "a cost must be 0 or more");
  }
  return Finish(Condition{std::move(cost.expression), std::string(text_)});
}

absl::StatusOr<Effect> Formula::ReadEffect(Effect::Kind kind) {
  Typed target = ParsePrimary();
  const bool assigns = kind == Effect::kAssign;
  if (target.expression.op != Op::kAtom || (target.type == kTruthType) == assigns) {
    scanner_.Fail(target.start, assigns ? "expected a property to assign, as in 'a.health -= 1'"
                                        : "expected a relation, as in 'BoatAt(t)'");
  }
  Effect effect{.kind = kind, .atom = std::move(target.expression), .text = std::string(text_)};
  if (!assigns) return Finish(std::move(effect));
  effect.combine = scanner_.Accept("+=")   ? Op::kAdd
                   : scanner_.Accept("-=") ? Op::kSubtract
                   : scanner_.Accept("*=") ? Op::kMultiply
                   : scanner_.Accept("/=") ? Op::kDivide
                                           : Op::kTerm;
  if (effect.combine == Op::kTerm) scanner_.Expect("=");
  Typed value = ParseExpression();
  Require(value, kNumberType);
  effect.value = std::move(value.expression);
  return Finish(std::move(effect));
}

absl::StatusOr<Condition> Formula::ReadBinding() {
  Typed variable = ParsePrimary();
  if (variable.expression.op != Op::kTerm || !variable.expression.terms[0].is_variable()) {
    scanner_.Fail(variable.start, "expected a parameter to fix, as in 'm = 2'");
  }
  scanner_.Expect("=");
  Typed value = ParseExpression();
  RequireComparable(variable, value);
  Typed binding = MakeBinary(Op::kEqual, kTruthType, std::move(variable), std::move(value));
  return Finish(Condition{std::move(binding.expression), std::string(text_)});
}

absl::StatusOr<Subtask> Formula::ReadSubtask(Method& method) {
  const size_t start = scanner_.position();
  const std::string_view name = scanner_.ExpectIdentifier("a task, as in 'Load(f, m, c)'");
  Subtask subtask{domain_.task_names.Find(name)};
  if (subtask.task == kNone) {
    scanner_.Fail(start, domain_.task_names.Unknown("task", name));
    return scanner_.status();
  }
  const Task& task = domain_.tasks[subtask.task];
  std::vector<TypeId> parameters(task.arity);
  for (size_t i = 0; i < task.arity; ++i) parameters[i] = task.variables[i].type;
  std::vector<Typed> arguments = ParseArguments();
  if (!CheckArguments(start, name, arguments, parameters)) return scanner_.status();

  for (size_t i = 0; i < arguments.size(); ++i) {
    Expression& value = arguments[i].expression;
    if (value.op == Op::kTerm) {
      subtask.arguments.push_back(value.terms[0]);
      continue;
    }
    const Term variable = subtask.arguments.emplace_back(Term::Slot(method.variables.size()));
    method.variables.push_back({std::string(arguments[i].text), parameters[i]});
    method.preconditions.push_back(
        {Expression::Apply(Op::kEqual, Expression::Of(variable), std::move(value)),
         std::string(arguments[i].text)});
  }
  return Finish(std::move(subtask));
}

bool Formula::CheckArguments(size_t start, std::string_view name,
                             const std::vector<Typed>& arguments,
                             const std::vector<TypeId>& parameters) {
  if (arguments.size() != parameters.size()) {
    scanner_.Fail(start, WrongArity(name, parameters.size(), arguments.size()));
  }
  for (size_t i = 0; i < arguments.size() && scanner_.ok(); ++i) {
    const Typed& argument = arguments[i];
    if (argument.type == kTruthType) {
      Require(argument, parameters[i]);
      break;
    }
    // Anything but a constant may be of a wider type: the search checks its value.
    const Expression& value = argument.expression;
    const bool constant = value.op == Op::kTerm && !value.terms[0].is_variable();
    if (!domain_.types.Overlap(argument.type, parameters[i]) ||
        (constant && !world_.IsA(value.terms[0].constant, parameters[i]))) {
      scanner_.Fail(argument.start,
                    WrongType(domain_.types, name, i, parameters[i], argument.text, argument.type));
    }
  }
  return scanner_.ok();
}

std::string Formula::KindOf(TypeId type) const {
  if (type == kTruthType) return "a condition";
  return IsNumeric(type) ? "a number" : "an object of type " + domain_.types.NameOf(type);
}

void Formula::Require(const Typed& operand, TypeId type) {
  const bool truth = operand.type == kTruthType || type == kTruthType;
  if (truth ? operand.type == type : domain_.types.Overlap(operand.type, type)) return;
  scanner_.Fail(operand.start, absl::StrCat("expected ", KindOf(type), ", but ",
                                            Quoted(operand.text), " is ", KindOf(operand.type)));
}

void Formula::RequireComparable(const Typed& a, const Typed& b) {
  if (a.type == kTruthType) Require(a, kNumberType);
  Require(b, a.type);
}

Formula::Typed Formula::Make(Op op, TypeId type, size_t start, std::vector<Typed> operands) {
  Typed result{{op}, type, start, scanner_.TextSince(start)};
  for (Typed& operand : operands) {
    result.depth = std::max(result.depth, operand.depth + 1);
    result.expression.operands.push_back(std::move(operand.expression));
  }
  CheckNesting(start, result.depth);
  return result;
}

void Formula::CheckNesting(size_t start, int depth) {
  if (depth <= kMaxNesting) return;
  scanner_.Fail(start, absl::StrCat("the expression nests more than ", kMaxNesting, " deep"));
}

Formula::Typed Formula::MakeUnary(Op op, TypeId type, size_t start, Typed operand) {
  Require(operand, type);
  std::vector<Typed> operands;
  operands.push_back(std::move(operand));
  return Make(op, type, start, std::move(operands));
}

Formula::Typed Formula::MakeBinary(Op op, TypeId type, Typed left, Typed right) {
  if (op != Op::kEqual && op != Op::kNotEqual) Require(left, kNumberType);
  RequireComparable(left, right);
  const size_t start = left.start;
  std::vector<Typed> operands;
  operands.push_back(std::move(left));
  operands.push_back(std::move(right));
  return Make(op, type, start, std::move(operands));
}

Formula::Typed Formula::MakeProperty(const Typed& object, std::string_view name, size_t position) {
  Require(object, kObjectType);
  if (!scanner_.ok()) return {};
  const SymbolId property = domain_.FindProperty(object.type, name);
  if (property == kNone) scanner_.Fail(position, domain_.UnknownProperty(object.type, name));
  return {Expression::Atom(property, object.expression.terms), kNumberType, object.start,
          scanner_.TextSince(object.start)};
}

Formula::Typed Formula::MakeMapQuery(Op op, size_t start, const std::vector<Typed>& places) {
  std::vector<Typed> coordinates;
  for (const Typed& place : places) {
    coordinates.push_back(MakeProperty(place, "position.x", place.start));
    coordinates.push_back(MakeProperty(place, "position.y", place.start));
  }
  return Make(op, op == Op::kDistance ? kNumberType : kTruthType, start, std::move(coordinates));
}

}  // namespace wayfarer::htn::game
