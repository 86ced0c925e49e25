#include "tests/plan_checker/interpreter.h"

#include <algorithm>
#include <cmath>

namespace wayfarer::checker {
namespace {

std::string ObjectOf(const Lisp& term, const Bindings& bindings) {
  return term.word[0] == '?' ? bindings.at(term.word) : term.word;
}

std::string GroundAtom(const Lisp& atom, const Bindings& bindings) {
  std::string text;
  for (const Lisp& term : atom.items) text += ObjectOf(term, bindings) + " ";
  return text;
}

bool Mentions(const Lisp& formula, const std::string& word) {
  return formula.word == word ||
         std::ranges::any_of(formula.items, [&](const Lisp& item) { return Mentions(item, word); });
}

}  // namespace

Interpreter::Interpreter(const Lisp& domain, const Lisp& problem) {
  for (const auto& entry : domain.Section(":types").TypedNames(1)) parents_.insert(entry);
  for (const auto& entry : domain.Section(":constants").TypedNames(1)) objects_.insert(entry);
  for (const auto& entry : problem.Section(":objects").TypedNames(1)) objects_.insert(entry);
  for (const Lisp& item : problem.Section(":init").items) {
    if (item.head() == "=") {
      fluents_[GroundAtom(item[1], {})] = Number(item[2], {});
    } else {
      facts_.insert(GroundAtom(item, {}));
    }
  }
}

bool Interpreter::IsSubtype(const std::string& type, const std::string& ancestor) const {
  if (type == ancestor || ancestor == "object") return true;
  const auto [begin, end] = parents_.equal_range(type);
  return std::any_of(begin, end, [&](auto& entry) { return IsSubtype(entry.second, ancestor); });
}

bool Interpreter::IsOfType(const std::string& object, const std::string& type) const {
  return objects_.contains(object) && IsSubtype(objects_.at(object), type);
}

double Interpreter::Number(const Lisp& expression, const Bindings& bindings) const {
  if (!expression.word.empty()) return std::stod(expression.word);
  const auto operand = [&](size_t i) { return Number(expression[i], bindings); };
  if (expression.head() == "+") return operand(1) + operand(2);
  if (expression.head() == "-") return operand(1) - operand(2);
  if (expression.head() == "*") return operand(1) * operand(2);
  if (expression.head() == "/") return operand(1) / operand(2);
  const auto fluent = fluents_.find(GroundAtom(expression, bindings));
  return fluent == fluents_.end() ? std::nan("") : fluent->second;
}

void Interpreter::ForEach(const TypedNames& variables, size_t from, Bindings bindings,
                          const std::function<void(const Bindings&)>& visit) const {
  if (from == variables.size()) return visit(bindings);
  for (const auto& [object, type] : objects_) {
    bindings[variables[from].first] = object;
    if (IsSubtype(type, variables[from].second)) ForEach(variables, from + 1, bindings, visit);
  }
}

bool Interpreter::Holds(const Lisp& formula, const Bindings& bindings) const {
  const std::string& head = formula.head();
  const auto number = [&](size_t i) { return Number(formula[i], bindings); };
  if (formula.items.empty() || head == "and") {
    return std::ranges::all_of(formula.Conjuncts(),
                               [&](const Lisp* part) { return Holds(*part, bindings); });
  }
  if (head == "not") return !Holds(formula[1], bindings);
  if (head == "sortof") return IsOfType(ObjectOf(formula[1], bindings), formula[3].word);
  if (head == "forall") {
    bool all = true;
    ForEach(formula[1].TypedNames(), 0, bindings,
            [&](const Bindings& inner) { all = all && Holds(formula[2], inner); });
    return all;
  }
  if (head == "=" && formula[1].items.empty()) {
    return ObjectOf(formula[1], bindings) == ObjectOf(formula[2], bindings);
  }
  if (head == "=") return number(1) == number(2);
  if (head == "<") return number(1) < number(2);
  if (head == "<=") return number(1) <= number(2);
  if (head == ">") return number(1) > number(2);
  if (head == ">=") return number(1) >= number(2);
  return facts_.contains(GroundAtom(formula, bindings));
}

bool Interpreter::Satisfiable(const std::vector<const Lisp*>& formulas, const TypedNames& variables,
                              Bindings bindings) const {
  TypedNames unbound = variables;
  std::erase_if(unbound, [&](auto& variable) { return bindings.contains(variable.first); });
  std::vector<const Lisp*> open;
  for (const Lisp* formula : formulas) {
    if (std::ranges::any_of(unbound,
                            [&](auto& other) { return Mentions(*formula, other.first); })) {
      open.push_back(formula);
    } else if (!Holds(*formula, bindings)) {
      return false;
    }
  }
  return unbound.empty() || std::ranges::any_of(objects_, [&](const auto& object) {
           bindings[unbound[0].first] = object.first;
           return IsSubtype(object.second, unbound[0].second) &&
                  Satisfiable(open, unbound, bindings);
         });
}

void Interpreter::Collect(const Lisp& effect, const Bindings& bindings, Changes& changes) const {
  for (const Lisp* conjunct : effect.Conjuncts()) {
    const Lisp& part = *conjunct;
    const std::string& head = part.head();
    if (head == "not") {
      changes.removed.push_back(GroundAtom(part[1], bindings));
    } else if (head == "assign" || head == "increase" || head == "decrease") {
      const double amount = Number(part[2], bindings);
      double& value =
          changes.assigned.emplace(GroundAtom(part[1], bindings), Number(part[1], bindings))
              .first->second;
      value = head == "assign" ? amount : head == "increase" ? value + amount : value - amount;
    } else {
      changes.added.push_back(GroundAtom(part, bindings));
    }
  }
}

void Interpreter::Apply(const Lisp& effect, const Bindings& bindings) {
  Changes changes;
  Collect(effect, bindings, changes);
  for (const std::string& fact : changes.removed) facts_.erase(fact);
  for (const std::string& fact : changes.added) facts_.insert(fact);
  for (const auto& [fluent, value] : changes.assigned) fluents_[fluent] = value;
}

}  // namespace wayfarer::checker
