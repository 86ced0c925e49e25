#include "core/htn/hddl/scope.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "core/htn/model/text.h"

namespace wayfarer::htn::hddl {
namespace {

bool SameName(std::string_view a, std::string_view b) {
  return std::ranges::equal(a, b, {}, absl::ascii_tolower, absl::ascii_tolower);
}

}  // namespace

void Scope::Declare(const TypedName& variable) {
  if (!variable.name.word().starts_with('?')) {
    document_.Expected(variable.name, "a variable such as ?x");
  }
  if (variables_.size() >= max_variables_) {
    return document_.FailPastLimit(variable.name, max_variables_, "variables");
  }
  visible_.push_back(variables_.size());
  variables_.push_back(
      {std::string(variable.name.word()), ReadType(document_, domain_.types, variable.type)});
}

std::vector<uint32_t> Scope::OpenQuantifier(Form list) {
  if (!list.is_list()) document_.Expected(list, "a list of variables");
  const size_t outer = visible_.size();
  for (const TypedName& variable : ReadTypedList(document_, list.first())) {
    Declare(variable);
    if (!document_.ok()) break;
    variables_.back().quantified = true;
  }
  return {visible_.begin() + outer, visible_.end()};
}

Term Scope::ReadTerm(Form form) {
  if (!document_.ok()) return {};
  const std::string_view word = form.word();
  if (word.empty()) {
    document_.Expected(form, "a variable or an object");
  } else if (word[0] != '?') {
    const ObjectId object = world_.objects().Find(word);
    if (object != kNone) return Term::Constant(object);
    document_.Fail(form, world_.objects().Unknown("object", word));
  } else {
    for (size_t i = visible_.size(); i-- > 0;) {
      if (SameName(variables_[visible_[i]].name, word)) return Term::Slot(visible_[i]);
    }
    std::vector<std::string> known(visible_.size());
    for (size_t i = 0; i < known.size(); ++i) known[i] = variables_[visible_[i]].name;
    document_.Fail(form, UnknownName("variable", word, known));
  }
  return {};
}

void Scope::ReadArguments(Form name, const std::vector<TypeId>& parameters,
                          std::vector<Term>& terms) {
  terms.resize(parameters.size());
  if (const size_t given = name.next().CountOnward(); given != parameters.size()) {
    return document_.Fail(name, WrongArity(name.word(), parameters.size(), given));
  }
  Form argument = name.next();
  for (size_t i = 0; i < parameters.size(); ++i, argument = argument.next()) {
    const Term term = terms[i] = ReadTerm(argument);
    if (!document_.ok()) return;
    // A variable of a wider type is fine: the search gives it only values that fit.
    const TypeId type = term.is_variable() ? variables_[term.slot].type
                                           : world_.TypeOf(static_cast<ObjectId>(term.constant));
    if (domain_.types.IsA(type, parameters[i])) continue;
    if (term.is_variable() && domain_.types.Overlap(type, parameters[i])) continue;
    return document_.Fail(
        argument, WrongType(domain_.types, name.word(), i, parameters[i], argument.word(), type));
  }
}

Subtask Scope::ReadTask(Form form) {
  const Form name = form.first();
  if (name.word().empty()) document_.Expected(form, "a task such as (name ?x)");
  if (!document_.ok()) return {};
  Subtask subtask{domain_.task_names.Find(name.word())};
  if (subtask.task == kNone) {
    document_.Fail(name, domain_.task_names.Unknown("task", name.word()));
    return {};
  }
  const Task& task = domain_.tasks[subtask.task];
  std::vector<TypeId> parameters(task.arity);
  for (size_t i = 0; i < task.arity; ++i) parameters[i] = task.variables[i].type;
  ReadArguments(name, parameters, subtask.arguments);
  return subtask;
}

Expression Scope::ReadAtom(Form form, bool relation) {
  // PDDL lets a function of no arguments go without parentheses.
  const Form name = relation || form.is_list() ? form.first() : form;
  const std::string kind = relation ? "predicate" : "function";
  if (name.word().empty()) document_.Expected(form, "a " + kind + " such as (name ?x)");
  if (!document_.ok()) return {};
  Expression atom = Expression::Atom(
      relation ? domain_.FindRelation(name.word()) : domain_.FindFluent(name.word()), {});
  if (atom.id == kNone) {
    const Names& known = relation ? domain_.relation_names : domain_.fluent_names;
    document_.Fail(name, known.Unknown(kind, name.word()));
    return {};
  }
  const std::vector<TypeId>& parameters = domain_.symbols[atom.id].parameters;
  if (form.is_list()) {
    ReadArguments(name, parameters, atom.terms);
  } else if (!parameters.empty()) {
    document_.Fail(name, WrongArity(name.word(), parameters.size(), 0));
  }
  return atom;
}

bool Scope::HasOperands(Form list, size_t count) {
  const size_t given = list.first().next().CountOnward();
  if (given != count) document_.Fail(list, WrongArity(list.first().word(), count, given));
  return document_.ok();
}

Expression Scope::ReadNumber(Form form) {
  if (const auto number = ParseNumber(form.word())) return Expression::Of(Term::Constant(*number));
  const Form head = form.first();
  if (!head.Is("+") && !head.Is("-") && !head.Is("*") && !head.Is("/")) return ReadFluent(form);
  std::vector<Expression> operands;
  for (Form item = head.next(); item; item = item.next()) operands.push_back(ReadNumber(item));
  if (head.Is("-") && operands.size() == 1) return {Op::kNegate, 0, {}, std::move(operands)};
  const bool chains = (head.Is("+") || head.Is("*")) && operands.size() > 2;
  if (!chains && !HasOperands(form, 2)) return {};
  const Op op = head.Is("+")   ? Op::kAdd
                : head.Is("-") ? Op::kSubtract
                : head.Is("*") ? Op::kMultiply
                               : Op::kDivide;
  return Expression::Fold(op, operands);
}

bool Scope::IsTerm(Form form) const {
  return form.word().starts_with('?') || world_.objects().Find(form.word()) != kNone;
}

Expression Scope::ReadQuantifier(Op op, Form form) {
  if (!HasOperands(form, 2)) return {};
  const std::vector<uint32_t> slots = OpenQuantifier(form.first().next());
  Expression body = ReadFormula(form.first().next().next());
  CloseQuantifier(slots.size());
  for (const uint32_t slot : slots) {
    body = Expression::Apply(op, std::move(body));
    body.id = variables_[slot].type;
    body.terms = {Term::Slot(slot)};
  }
  return body;
}

Expression Scope::ReadFormula(Form form) {
  const Form head = form.first();
  const Form a = head.next();
  const Form b = a.next();
  if (!document_.ok() || (form.is_list() && !head)) return {};
  if (head.Is("and") || head.Is("or")) {
    Expression junction{head.Is("and") ? Op::kAnd : Op::kOr};
    for (Form item = a; item; item = item.next()) junction.operands.push_back(ReadFormula(item));
    return junction;
  }
  if (head.Is("not") && HasOperands(form, 1)) return Expression::Apply(Op::kNot, ReadFormula(a));
  if (head.Is("imply") && HasOperands(form, 2)) {
    Expression premise = Expression::Apply(Op::kNot, ReadFormula(a));
    return Expression::Apply(Op::kOr, std::move(premise), ReadFormula(b));
  }
  if (head.Is("forall")) return ReadQuantifier(Op::kForall, form);
  if (head.Is("exists")) return ReadQuantifier(Op::kExists, form);
  if (head.Is("sortof") && b.Is("-") && HasOperands(form, 3)) {
    return {Op::kIsA, ReadType(document_, domain_.types, b.next()), {ReadTerm(a)}, {}};
  }
  if (head.Is("=") && IsTerm(a) && HasOperands(form, 2)) {
    Expression left = Expression::Of(ReadTerm(a));
    return Expression::Apply(Op::kEqual, std::move(left), Expression::Of(ReadTerm(b)));
  }
  constexpr std::pair<std::string_view, Op> kComparisons[] = {
      {"=", Op::kEqual},   {"<", Op::kLess},          {"<=", Op::kLessEqual},
      {">", Op::kGreater}, {">=", Op::kGreaterEqual},
  };
  for (const auto& [word, op] : kComparisons) {
    if (!head.Is(word) || !HasOperands(form, 2)) continue;
    Expression left = ReadNumber(a);
    return Expression::Apply(op, std::move(left), ReadNumber(b));
  }
  return ReadRelation(form);
}

void Scope::ReadConditions(Form form, std::vector<Condition>& conditions) {
  if (!document_.ok()) return;
  for (const Form& conjunct : Conjuncts(form)) {
    conditions.push_back({ReadFormula(conjunct), conjunct.Text()});
  }
}

}  // namespace wayfarer::htn::hddl
