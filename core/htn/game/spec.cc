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
  if (!item.ok()) return Mistake(item.status());
  items.push_back(*std::move(item));
  return absl::OkStatus();
}

template <typename Spec>
absl::Status DeclareTask(const Spec& spec, Domain& domain) {
  if (absl::Status status = CheckName(spec.name); !status.ok()) return status;
  if (domain.task_names.Add(spec.name) == kNone) {
    return Mistake("there is already a task or action " + Quoted(spec.name));
  }
  Task& task = domain.tasks.emplace_back();
  task.primitive = std::is_same_v<Spec, ActionSpec>;
  task.arity = spec.parameters.size();
  if (task.arity > kMaxArity) return Mistake(absl::StrCat("more than ", kMaxArity, " parameters"));
  return ReadEach("parameters", spec.parameters, [&](const ParameterSpec& parameter) {
    if (parameter.range) return Mistake("only a method's own parameter can have a range");
    if (std::ranges::count(task.variables, parameter.name, &Variable::name) > 0) {
      return Mistake("the parameter is listed twice");
    }
    return ReadParameter(parameter, domain.types, task.variables);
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
  absl::Status status =
      ReadPreconditions(spec.preconditions, constants, action.variables, action.preconditions);
  const auto read_effects = [&](const char* field, const auto& texts, Effect::Kind kind) {
    status.Update(ReadEach(field, texts, [&](const std::string& text) {
      return Append(Formula(text, constants, action.variables).ReadEffect(kind), action.effects);
    }));
  };
  read_effects("effects.remove", spec.remove, Effect::kRemove);
  read_effects("effects.add", spec.add, Effect::kAdd);
  read_effects("effects.assign", spec.assign, Effect::kAssign);
  if (!status.ok() || spec.cost.empty()) return status;
  absl::StatusOr<Condition> cost = Formula(spec.cost, constants, action.variables).ReadCost();
  if (!cost.ok()) return Within("cost", Mistake(cost.status()));
  action.cost = *std::move(cost);
  return status;
}

// A parameter named like one of the task's is that parameter, perhaps of a narrower type.
absl::Status ReadMethodParameters(const MethodSpec& spec, const Types& types, const Task& task,
                                  Method& method) {
  method.variables = task.variables;
  Names listed;
  return ReadEach("parameters", spec.parameters, [&](const ParameterSpec& parameter) {
    if (listed.Add(parameter.name) == kNone) return Mistake("the parameter is listed twice");
    absl::Status status = ReadParameter(parameter, types, method.variables);
    const auto passed = std::ranges::find(task.variables, parameter.name, &Variable::name);
    if (!status.ok() || passed == task.variables.end()) return status;
    const TypeId type = method.variables.back().type;
    method.variables.pop_back();
    if (parameter.range)
      return Mistake("the task passes this parameter, so it cannot have a range");
    if (!types.IsA(type, passed->type)) {
      return Mistake("the task passes this parameter as a " + types.NameOf(passed->type));
    }
    method.variables[passed - task.variables.begin()].type = type;
    return status;
  });
}

// Objects and ranges can be searched. Any other number needs a binding to what is known before it.
absl::Status ReadBindings(const MethodSpec& spec, const World& constants, const Task& task,
                          Method& method) {
  std::vector<bool> known;
  for (const Variable& variable : method.variables) {
    known.push_back(known.size() < task.arity || !IsNumeric(variable.type) || variable.range);
  }
  absl::Status status = ReadEach("bindings", spec.bindings, [&](const std::string& text) {
    absl::Status read =
        Append(Formula(text, constants, method.variables).ReadBinding(), method.preconditions);
    if (!read.ok()) return read;
    const std::vector<Expression>& sides = method.preconditions.back().test.operands;
    sides[1].ForEachPart([&](const Expression& part) {
      if (part.op != Op::kTerm || !part.terms[0].is_variable() || known[part.terms[0].slot]) return;
      read.Update(Mistake(Quoted(method.variables[part.terms[0].slot].name) +
                          " has no value yet; bind it first"));
    });
    known[sides[0].terms[0].slot] = true;
    return read;
  });
  for (size_t slot = 0; slot < known.size() && status.ok(); ++slot) {
    if (known[slot]) continue;
    const std::string& name = method.variables[slot].name;
    status = Mistake("nothing gives the number " + Quoted(name) + " a value; add a binding like " +
                     Quoted(name + " = 2") + ", or make it an int32 with a range to search");
  }
  return status;
}

absl::Status ReadMethod(const MethodSpec& spec, const World& constants, Task& task) {
  const auto check_size = [](size_t variables) {
    if (variables <= kMaxVariables) return absl::OkStatus();
    return Mistake(absl::StrCat("more than ", kMaxVariables, " parameters and computed arguments"));
  };
  Method& method = task.methods.emplace_back(Method{spec.name});
  absl::Status status = CheckName(spec.name);
  if (status.ok()) status = check_size(task.arity + spec.parameters.size());
  if (status.ok()) status = ReadMethodParameters(spec, constants.domain().types, task, method);
  if (status.ok()) status = ReadBindings(spec, constants, task, method);
  if (!status.ok()) return status;
  status = ReadPreconditions(spec.preconditions, constants, method.variables, method.preconditions);
  status.Update(ReadEach("subtasks", spec.subtasks, [&](const std::string& text) {
    const absl::Status read =
        Append(Formula(text, constants, method.variables).ReadSubtask(method), method.subtasks);
    return read.ok() ? check_size(method.variables.size()) : read;
  }));
  return status;
}

absl::Status DefineTask(const TaskSpec& spec, const World& constants, Task& task) {
  if (spec.methods.empty())
    return Mistake("the task has no methods; list it under actions instead");
  absl::Status status =
      ReadPreconditions(spec.preconditions, constants, task.variables, task.preconditions);
  Names names;
  status.Update(ReadEach("methods", spec.methods, [&](const MethodSpec& method) {
    if (names.Add(method.name) == kNone) return Mistake("the task has two methods of this name");
    return ReadMethod(method, constants, task);
  }));
  return status;
}

absl::Status ReadInto(const DomainSpec& spec, Domain& domain) {
  absl::Status status = ReadVocabulary(spec, domain);
  const auto declare = [&](const auto& task) { return DeclareTask(task, domain); };
  if (status.ok()) status = ReadEach("actions", spec.actions, declare);
  if (status.ok()) status = ReadEach("tasks", spec.tasks, declare);
  if (!status.ok()) return status;
  const World constants(domain);
  auto task = domain.tasks.begin();
  status = ReadEach("actions", spec.actions,
                    [&](auto& action) { return DefineAction(action, constants, *task++); });
  if (!status.ok()) return status;
  return ReadEach("tasks", spec.tasks,
                  [&](auto& compound) { return DefineTask(compound, constants, *task++); });
}

}  // namespace
}  // namespace game

absl::StatusOr<Domain> ReadDomainSpec(const DomainSpec& spec) {
  if (spec.actions.empty() && spec.tasks.empty()) {
    return absl::InvalidArgumentError("the domain has no actions and no tasks");
  }
  size_t methods = 0;
  for (const TaskSpec& task : spec.tasks) methods += task.methods.size();
  if (methods > kMaxMethods) {
    return absl::InvalidArgumentError(
        absl::StrCat("the domain has ", methods, " methods; the limit is ", kMaxMethods));
  }
  Domain domain(LetterCase::kSignificant);
  const absl::Status status = game::ReadInto(spec, domain);
  if (!status.ok()) return absl::InvalidArgumentError(status.message().substr(1));
  return domain;
}

}  // namespace wayfarer::htn
