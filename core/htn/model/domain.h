// The one model that both front ends produce. Only they build these structs, and what they return
// is valid: names resolved, arities and types checked, limits kept.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/htn/model/expression.h"
#include "core/htn/model/names.h"
#include "core/htn/model/types.h"

namespace wayfarer::htn {

inline constexpr size_t kMaxArity = 32;         // Of a relation, fluent or task.
inline constexpr size_t kMaxVariables = 128;    // Of a task or method.
inline constexpr size_t kMaxMethods = 1 << 15;  // Of a domain.
inline constexpr size_t kMaxNetworkVariables = 1024;
inline constexpr size_t kMaxNetworkTasks = 1 << 16;

struct Range {
  int32_t min = 0;
  int32_t max = 0;
};

struct Variable {
  std::string name;
  TypeId type = kObjectType;
  std::optional<Range> range;  // The values that the search may give a number.
  bool quantified = false;     // Bound by a `forall` or `exists`, not by the search.
};

struct Condition {
  Expression test;
  std::string text;  // As its author wrote it.
};

// Something that has a value for each tuple of objects.
struct Symbol {
  enum Kind : uint8_t {
    kRelation,  // False until added.
    kProperty,  // Of one object; zero until set.
    kFluent,    // Undefined until set.
  };

  Kind kind = kRelation;
  std::vector<TypeId> parameters;
  std::vector<TypeId> owners;  // The types that declare a property.
};

struct Effect {
  enum Kind : uint8_t { kRemove, kAdd, kAssign };

  Kind kind = kAdd;
  Expression atom;
  Expression value;                        // For kAssign.
  Op combine = Op::kTerm;                  // kAdd for `+=` and so on; kTerm for plain assignment.
  std::vector<uint32_t> for_each;          // The slots of the enclosing quantifiers.
  std::shared_ptr<const Expression> when;  // Shared by the effects under one condition.
  std::string text;
};

struct Subtask {
  TaskId task = 0;
  std::vector<Term> arguments;
};

struct Method {
  std::string name;
  // The task's parameters come first. A variable fixed by the method has a kEqual precondition.
  std::vector<Variable> variables;
  std::vector<Condition> preconditions;
  std::vector<Subtask> subtasks;
  std::vector<Condition> goal;  // Must hold after the subtasks. Only a task network has one.
};

struct Task {
  bool primitive = false;
  uint32_t arity = 0;
  std::vector<Variable> variables;  // The parameters, then quantified variables.
  std::vector<Condition> preconditions;

  std::vector<Method> methods;

  std::vector<Effect> effects;  // Ordered by kind.
  bool simultaneous = false;    // Whether all effects read the state before the action.
  Condition cost = {Expression::Of(Term::Constant(1)), "1"};
};

// An object that the domain itself names. It is in every world, under the same number.
struct Constant {
  TypeId type = kObjectType;
  std::vector<std::pair<SymbolId, Value>> properties;
};

struct Domain {
  explicit Domain(LetterCase letter_case)
      : letter_case(letter_case),
        types(letter_case),
        constant_names(letter_case),
        relation_names(letter_case),
        fluent_names(letter_case),
        task_names(letter_case) {}

  // Adds a symbol and returns it, or returns kNone if its name is taken.
  SymbolId AddSymbol(std::string_view name, Symbol symbol);
  // These return kNone for an unknown name. Properties count as fluents.
  SymbolId FindRelation(std::string_view name) const;
  SymbolId FindFluent(std::string_view name) const;
  SymbolId FindProperty(TypeId type, std::string_view name) const;
  // The message for a property that FindProperty did not find.
  std::string UnknownProperty(TypeId type, std::string_view name) const;

  LetterCase letter_case;
  Types types;
  Names constant_names;
  std::vector<Constant> constants;

  Names relation_names;
  Names fluent_names;
  std::vector<SymbolId> relations;  // By their names' numbers.
  std::vector<SymbolId> fluents;
  std::vector<Symbol> symbols;
  std::vector<std::string> symbol_names;

  Names task_names;
  std::vector<Task> tasks;
};

// Whether anything in it asks `distance` or `reachable`.
bool NeedsMap(const Domain& domain);
bool NeedsMap(const std::vector<Condition>& conditions);

// For example "'Load' takes 3 arguments, not 2".
std::string WrongArity(std::string_view name, size_t expected, size_t given);
// For example "argument 1 of 'Load' must be of type Location, but 'm' is of type int32".
std::string WrongType(const Types& types, std::string_view name, size_t position, TypeId expected,
                      std::string_view argument, TypeId given);

}  // namespace wayfarer::htn
