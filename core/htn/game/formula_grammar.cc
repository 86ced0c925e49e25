// Expressions, by recursive descent. The operators may be spelled as in C or as in Lua.
#include <algorithm>

#include "core/htn/game/formula.h"

namespace wayfarer::htn::game {
namespace {

struct Function {
  std::string_view name;
  Op op;
  size_t arity;
};
constexpr Function kFunctions[] = {
    {"abs", Op::kAbs, 1},
    {"floor", Op::kFloor, 1},
    {"sqrt", Op::kSqrt, 1},
    {"min", Op::kMin, 2},
    {"max", Op::kMax, 2},
    {"distance", Op::kDistance, 2},
    {"reachable", Op::kReachable, 2},
};

// Where one symbol starts another, the longer comes first.
constexpr std::pair<std::string_view, Op> kComparisonSymbols[] = {
    {"==", Op::kEqual},        {"!=", Op::kNotEqual}, {"~=", Op::kNotEqual}, {"<=", Op::kLessEqual},
    {">=", Op::kGreaterEqual}, {"<", Op::kLess},      {">", Op::kGreater},
};

}  // namespace

Formula::Typed Formula::ParseExpression() { return ParseJunction(Op::kOr); }

Formula::Typed Formula::ParseJunction(Op op) {
  const bool is_or = op == Op::kOr;
  std::vector<Typed> operands;
  do {
    operands.push_back(is_or ? ParseJunction(Op::kAnd) : ParseNegation());
  } while (scanner_.Accept(is_or ? "||" : "&&") || scanner_.AcceptWord(is_or ? "or" : "and"));
  if (operands.size() == 1) return std::move(operands[0]);
  for (const Typed& operand : operands) Require(operand, kTruthType);
  const size_t start = operands[0].start;
  return Make(op, kTruthType, start, std::move(operands));
}

Formula::Typed Formula::ParseNegation() {
  const size_t start = scanner_.position();
  // Every cycle of the grammar passes through here.
  CheckNesting(start, ++nesting_);
  if (!scanner_.ok()) return {};
  Typed result = scanner_.AcceptWord("not") || scanner_.Accept("!")
                     ? MakeUnary(Op::kNot, kTruthType, start, ParseNegation())
                     : ParseComparison();
  --nesting_;
  return result;
}

Formula::Typed Formula::ParseComparison() {
  Typed left = ParseSum();
  for (const auto& [symbol, op] : kComparisonSymbols) {
    if (scanner_.Accept(symbol)) return MakeBinary(op, kTruthType, std::move(left), ParseSum());
  }
  return left;
}

Formula::Typed Formula::ParseSum() {
  Typed sum = ParseProduct();
  for (bool adds = false; (adds = scanner_.Accept("+")) || scanner_.Accept("-");) {
    sum = MakeBinary(adds ? Op::kAdd : Op::kSubtract, kNumberType, std::move(sum), ParseProduct());
  }
  return sum;
}

Formula::Typed Formula::ParseProduct() {
  for (Typed product = ParseSigned();;) {
    const Op op = scanner_.Accept("*")   ? Op::kMultiply
                  : scanner_.Accept("/") ? Op::kDivide
                  : scanner_.Accept("%") ? Op::kRemainder
                                         : Op::kTerm;
    if (op == Op::kTerm) return product;
    product = MakeBinary(op, kNumberType, std::move(product), ParseSigned());
  }
}

Formula::Typed Formula::ParseSigned() {
  const size_t start = scanner_.position();
  if (!scanner_.Accept("-")) return ParsePrimary();
  if (const std::optional<double> number = scanner_.AcceptNumber()) {
    return {Expression::Of(Term::Constant(0 - *number)), kNumberType, start,
            scanner_.TextSince(start)};
  }
  return MakeUnary(Op::kNegate, kNumberType, start, ParsePrimary());
}

Formula::Typed Formula::ParsePrimary() {
  const size_t start = scanner_.position();
  if (const std::optional<double> number = scanner_.AcceptNumber()) {
    return {Expression::Of(Term::Constant(*number)), kNumberType, start, scanner_.TextSince(start)};
  }
  if (scanner_.Accept("(")) {
    Typed inner = ParseExpression();
    scanner_.Expect(")");
    inner.start = start;
    inner.text = scanner_.TextSince(start);
    return inner;
  }
  if (scanner_.AcceptWord("true")) return Make(Op::kAnd, kTruthType, start, {});
  if (scanner_.AcceptWord("false")) return Make(Op::kOr, kTruthType, start, {});
  const std::string_view name = scanner_.ExpectIdentifier("a name, a number or '('");
  if (!scanner_.ok()) return {};
  return scanner_.Sees("(") ? ParseCall(start, name) : ParseName(start, name);
}

Formula::Typed Formula::ParseName(size_t start, std::string_view name) {
  Typed named{.start = start, .text = name};
  const auto variable = std::ranges::find(variables_, name, &Variable::name);
  if (variable != variables_.end()) {
    named.expression = Expression::Of(Term::Slot(variable - variables_.begin()));
    named.type = variable->type;
  } else if (const ObjectId object = world_.objects().Find(name); object != kNone) {
    named.expression = Expression::Of(Term::Constant(object));
    named.type = world_.TypeOf(object);
  } else if (domain_.FindRelation(name) != kNone) {
    return ParseCall(start, name);
  } else {
    std::vector<std::string> known = world_.objects().all();
    for (const Variable& other : variables_) {
      if (IsIdentifier(other.name)) known.push_back(other.name);
    }
    scanner_.Fail(start, UnknownName("parameter or object", name, known));
  }
  return scanner_.Accept(".") ? ParseProperty(named) : named;
}

Formula::Typed Formula::ParseProperty(const Typed& object) {
  const size_t position = scanner_.position();
  std::string path(scanner_.ExpectIdentifier("a property"));
  while (scanner_.Accept(".")) path.append(".").append(scanner_.ExpectIdentifier("a property"));
  return MakeProperty(object, path, position);
}

std::vector<Formula::Typed> Formula::ParseArguments() {
  std::vector<Typed> arguments;
  if (!scanner_.Accept("(") || scanner_.Accept(")")) return arguments;
  do {
    arguments.push_back(ParseExpression());
  } while (scanner_.Accept(","));
  scanner_.Expect(")");
  return arguments;
}

Formula::Typed Formula::ParseCall(size_t start, std::string_view name) {
  const SymbolId relation = domain_.FindRelation(name);
  const Function* function = std::ranges::find(kFunctions, name, &Function::name);
  if (relation == kNone && function == std::end(kFunctions)) {
    std::vector<std::string> known = domain_.relation_names.all();
    for (const Function& other : kFunctions) known.emplace_back(other.name);
    scanner_.Fail(start, UnknownName("relation", name, known));
    return {};
  }
  std::vector<Typed> arguments = ParseArguments();
  if (relation != kNone) {
    if (!CheckArguments(start, name, arguments, domain_.symbols[relation].parameters)) return {};
    Typed atom{Expression::Atom(relation, {}), kTruthType, start, scanner_.TextSince(start)};
    for (const Typed& argument : arguments) {
      atom.expression.terms.push_back(argument.expression.terms[0]);
    }
    return atom;
  }
  const bool of_places = function->op == Op::kDistance || function->op == Op::kReachable;
  const std::vector<TypeId> parameters(function->arity, of_places ? kObjectType : kNumberType);
  if (!CheckArguments(start, name, arguments, parameters)) return {};
  return of_places ? MakeMapQuery(function->op, start, arguments)
                   : Make(function->op, kNumberType, start, std::move(arguments));
}

}  // namespace wayfarer::htn::game
