#include "core/htn/model/domain.h"

#include <algorithm>

#include "absl/strings/str_cat.h"

namespace wayfarer::htn {
namespace {

bool AsksMap(const Expression& expression) {
  return expression.op == Op::kDistance || expression.op == Op::kReachable ||
         std::ranges::any_of(expression.operands, AsksMap);
}

}  // namespace

SymbolId Domain::AddSymbol(std::string_view name, Symbol symbol) {
  const bool relation = symbol.kind == Symbol::kRelation;
  if ((relation ? relation_names : fluent_names).Add(name) == kNone) return kNone;
  (relation ? relations : fluents).push_back(symbols.size());
  symbols.push_back(std::move(symbol));
  symbol_names.emplace_back(name);
  return symbols.size() - 1;
}

SymbolId Domain::FindRelation(std::string_view name) const {
  const uint32_t number = relation_names.Find(name);
  return number == kNone ? kNone : relations[number];
}

SymbolId Domain::FindFluent(std::string_view name) const {
  const uint32_t number = fluent_names.Find(name);
  return number == kNone ? kNone : fluents[number];
}

SymbolId Domain::FindProperty(TypeId type, std::string_view name) const {
  const SymbolId symbol = FindFluent(name);
  if (symbol == kNone) return kNone;
  const auto inherits = [&](TypeId owner) { return types.IsA(type, owner); };
  return std::ranges::any_of(symbols[symbol].owners, inherits) ? symbol : kNone;
}

std::string Domain::UnknownProperty(TypeId type, std::string_view name) const {
  std::vector<std::string> known;
  for (const SymbolId symbol : fluents) {
    if (FindProperty(type, symbol_names[symbol]) != kNone) known.push_back(symbol_names[symbol]);
  }
  return UnknownName(types.NameOf(type) + " property", name, known);
}

bool NeedsMap(const std::vector<Condition>& conditions) {
  return std::ranges::any_of(conditions, AsksMap, &Condition::test);
}

bool NeedsMap(const Domain& domain) {
  return std::ranges::any_of(domain.tasks, [](const Task& task) {
    const auto uses = [](const Method& method) { return NeedsMap(method.preconditions); };
    return NeedsMap(task.preconditions) || AsksMap(task.cost.test) ||
           std::ranges::any_of(task.effects, AsksMap, &Effect::value) ||
           std::ranges::any_of(task.methods, uses);
  });
}

std::string WrongArity(std::string_view name, size_t expected, size_t given) {
  return absl::StrCat(Quoted(name), " takes ", expected, expected == 1 ? " argument" : " arguments",
                      ", not ", given);
}

std::string WrongType(const Types& types, std::string_view name, size_t position, TypeId expected,
                      std::string_view argument, TypeId given) {
  return absl::StrCat("argument ", position + 1, " of ", Quoted(name), " must be of type ",
                      types.NameOf(expected), ", but ", Quoted(argument), " is of type ",
                      types.NameOf(given));
}

}  // namespace wayfarer::htn
