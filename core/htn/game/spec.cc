#include "core/htn/game/spec.h"

#include <algorithm>

#include "core/htn/game/formula.h"
#include "core/htn/game/places.h"
#include "core/htn/game/vocabulary.h"

namespace wayfarer::htn {
namespace game {
namespace {

template <typename T>
absl::Status Append(absl::StatusOr<T> item, std::vector<T>& items) {
  if (!item.ok()) return Mistake(item.status().message());
  items.push_back(*std::move(item));
  return absl::OkStatus();
}

template <typename Spec>
absl::Status DeclareTask(const Spec& spec, Domain& domain) {
  WAYFARER_TRY(CheckName(spec.name));
  if (domain.task_names.Add(spec.name) == kNone) {
    return Mistake("there is already a task or action " + Quoted(spec.name));
  }
  Task& task = domain.tasks.emplace_back();
  task.primitive = std::is_same_v<Spec, ActionSpec>;
  task.arity = spec.parameters.size();
  if (task.arity > kMaxArity) return Mistake("more than ", kMaxArity, " parameters");
  return ReadEach("parameters", spec.parameters, [&](const ParameterSpec& parameter) {
    if (parameter.range) return Mistake("only a method's own parameter can have a range");
    if (std::ranges::count(task.variables, parameter.name, &Variable::name) > 0) {
      return Mistake("the parameter is listed twice");
    }
    WAYFARER_ASSIGN(task.variables.emplace_back(), ReadParameter(parameter, domain.types));
    return absl::OkStatus();
  });
}

absl::Status ReadPreconditions(const std::vector<std::string>& texts, const World& constants,
                               const std::vector<Variable>& variables,
                               std::vector<Condition>& conditions) {
  return ReadEach("preconditions", texts, [&](const std::string& text) {
    return Append(Formula(text, constants, variables).ReadCondition(), conditions);
  });
}

absl::Status DefineAction(const ActionSpec& spec, const World& constants, Task& action) {
  WAYFARER_TRY(
      ReadPreconditions(spec.preconditions, constants, action.variables, action.preconditions));
  const auto read_effects = [&](const char* field, const auto& texts, Effect::Kind kind) {
    return ReadEach(field, texts, [&](const std::string& text) {
      return Append(Formula(text, constants, action.variables).ReadEffect(kind), action.effects);
    });
  };
  WAYFARER_TRY(read_effects("effects.remove", spec.remove, Effect::kRemove));
  WAYFARER_TRY(read_effects("effects.add", spec.add, Effect::kAdd));
  WAYFARER_TRY(read_effects("effects.assign", spec.assign, Effect::kAssign));
  if (spec.cost.empty()) return absl::OkStatus();
  absl::StatusOr<Condition> cost = Formula(spec.cost, constants, action.variables).ReadCost();
  if (!cost.ok()) return InField("cost", Mistake(cost.status().message()));
  action.cost = *std::move(cost);
  return absl::OkStatus();
}

absl::Status CheckVariableCount(const Method& method) {
  if (method.variables.size() <= kMaxVariables) return absl::OkStatus();
  return Mistake("more than ", kMaxVariables, " parameters and computed arguments");
}

// A parameter named like one of the task's is that parameter, perhaps of a narrower type.
absl::Status ReadMethodParameters(const MethodSpec& spec, const Types& types, const Task& task,
                                  Method& method) {
  method.variables = task.variables;
  Names listed;
  return ReadEach("parameters", spec.parameters, [&](const ParameterSpec& parameter) {
    if (listed.Add(parameter.name) == kNone) return Mistake("the parameter is listed twice");
    WAYFARER_ASSIGN(Variable variable, ReadParameter(parameter, types));
    const auto passed = std::ranges::find(task.variables, parameter.name, &Variable::name);
    if (passed == task.variables.end()) {
      method.variables.push_back(std::move(variable));
      return CheckVariableCount(method);
    }
    if (variable.range) return Mistake("the task passes this parameter, so it cannot have a range");
    if (!types.IsA(variable.type, passed->type)) {
      return Mistake("the task passes this parameter as a " + types.NameOf(passed->type));
    }
    method.variables[passed - task.variables.begin()].type = variable.type;
    return absl::OkStatus();
  });
}

// Objects and ranges can be searched. Any other number needs a binding to what is known before it.
absl::Status ReadBindings(const MethodSpec& spec, const World& constants, const Task& task,
                          Method& method) {
  std::vector<bool> known;
  for (const Variable& variable : method.variables) {
    known.push_back(known.size() < task.arity || !IsNumeric(variable.type) || variable.range);
  }
  const auto read_binding = [&](const std::string& text) {
    WAYFARER_TRY(
        Append(Formula(text, constants, method.variables).ReadBinding(), method.preconditions));
    const std::vector<Expression>& sides = method.preconditions.back().test.operands;
    absl::Status status;
    sides[1].ForEachPart([&](const Expression& part) {
      if (part.op != Op::kTerm || !part.terms[0].is_variable() || known[part.terms[0].slot]) return;
      status.Update(Mistake(Quoted(method.variables[part.terms[0].slot].name),
                            " has no value yet; bind it first"));
    });
    known[sides[0].terms[0].slot] = true;
    return status;
  };
  WAYFARER_TRY(ReadEach("bindings", spec.bindings, read_binding));
  for (size_t slot = 0; slot < known.size(); ++slot) {
    if (known[slot]) continue;
    const std::string& name = method.variables[slot].name;
    return Mistake("nothing gives the number ", Quoted(name), " a value; add a binding like ",
                   Quoted(name + " = 2"), ", or make it an int32 with a range to search");
  }
  return absl::OkStatus();
}

absl::Status ReadMethod(const MethodSpec& spec, const World& constants, Task& task) {
  WAYFARER_TRY(CheckName(spec.name));
  Method& method = task.methods.emplace_back(Method{spec.name});
  WAYFARER_TRY(ReadMethodParameters(spec, constants.domain().types, task, method));
  WAYFARER_TRY(ReadBindings(spec, constants, task, method));
  WAYFARER_TRY(
      ReadPreconditions(spec.preconditions, constants, method.variables, method.preconditions));
  return ReadEach("subtasks", spec.subtasks, [&](const std::string& text) {
    WAYFARER_TRY(
        Append(Formula(text, constants, method.variables).ReadSubtask(method), method.subtasks));
    return CheckVariableCount(method);
  });
}

absl::Status DefineTask(const TaskSpec& spec, const World& constants, Task& task) {
  if (spec.methods.empty()) {
    return Mistake("the task has no methods; list it under actions instead");
  }
  WAYFARER_TRY(
      ReadPreconditions(spec.preconditions, constants, task.variables, task.preconditions));
  Names names;
  return ReadEach("methods", spec.methods, [&](const MethodSpec& method) {
    if (names.Add(method.name) == kNone) return Mistake("the task has two methods of this name");
    return ReadMethod(method, constants, task);
  });
}

absl::Status ReadInto(const DomainSpec& spec, Domain& domain) {
  WAYFARER_TRY(ReadVocabulary(spec, domain));
  const auto declare = [&](const auto& task) { return DeclareTask(task, domain); };
  WAYFARER_TRY(ReadEach("actions", spec.actions, declare));
  WAYFARER_TRY(ReadEach("tasks", spec.tasks, declare));
  const World constants(domain);
  auto task = domain.tasks.begin();
  WAYFARER_TRY(ReadEach("actions", spec.actions,
                        [&](auto& action) { return DefineAction(action, constants, *task++); }));
  return ReadEach("tasks", spec.tasks,
                  [&](auto& compound) { return DefineTask(compound, constants, *task++); });
}

}  // namespace
}  // namespace game

absl::StatusOr<Domain> ReadDomainSpec(const DomainSpec& spec) {
  if (spec.actions.empty() && spec.tasks.empty()) {
    return Invalid("the domain has no actions and no tasks");
  }
  size_t methods = 0;
  for (const TaskSpec& task : spec.tasks) methods += task.methods.size();
  if (methods > kMaxMethods) {
    return Invalid("the domain has %d methods; the limit is %d", methods, kMaxMethods);
  }
  Domain domain(LetterCase::kSignificant);
  const absl::Status status = game::ReadInto(spec, domain);
  if (!status.ok()) return game::Completed(status);
  return domain;
}

}  // namespace wayfarer::htn
