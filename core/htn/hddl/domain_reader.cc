#include "core/htn/hddl/effect_reader.h"
#include "core/htn/hddl/hddl.h"
#include "core/htn/hddl/network_reader.h"
#include "core/htn/hddl/total_cost.h"

namespace wayfarer::htn {
namespace hddl {
namespace {

// Reads the sections kind by kind, so they may come in any order.
class DomainReader {
 public:
  explicit DomainReader(std::string_view text) : document_(text), domain_(LetterCase::kIgnored) {}

  absl::StatusOr<Domain> Read() && {
    sections_ = document_.Sections("domain");
    CheckSections();
    ForEach(":types", [&](Form body) { ReadTypes(body); });
    ForEach(":constants", [&](Form body) { ReadConstants(body); });
    ForEach(":predicates", [&](Form body) { ReadSymbols(body, Symbol::kRelation); });
    ForEach(":functions", [&](Form body) { ReadSymbols(body, Symbol::kFluent); });
    const World constants(domain_);
    ForEach(":task", [&](Form body) { ReadTask(body, false, constants); });
    ForEach(":action", [&](Form body) { ReadTask(body, true, constants); });
    ForEach(":method", [&](Form body) { ReadMethod(body, constants); });
    if (!document_.ok()) return document_.status();
    ChargeTotalCost(domain_);
    return std::move(domain_);
  }

 private:
  template <typename Reader>
  void ForEach(std::string_view keyword, const Reader& read) {
    for (Form section = sections_; section && document_.ok(); section = section.next()) {
      if (section.first().Is(keyword)) read(section.first().next());
    }
  }

  void CheckSections() {
    const std::vector<std::string> known = {":types", ":constants", ":predicates", ":functions",
                                            ":task",  ":action",    ":method",     ":requirements"};
    for (Form section = sections_; section && document_.ok(); section = section.next()) {
      ReadKeyword(document_, section.first(), known);
    }
  }

  void ReadTypes(Form body) {
    for (const auto& [name, parent_name] : ReadTypedList(document_, body)) {
      const TypeId type = domain_.types.Declare(name.word());
      const TypeId parent = parent_name ? domain_.types.Declare(parent_name.word()) : kObjectType;
      if (type == kNone || parent == kNone) {
        return document_.FailPastLimit(name, Types::kMax, "types");
      }
      if (parent != kObjectType && !domain_.types.AddParent(type, parent)) {
        return document_.Fail(name, "type " + Quoted(name.word()) + " would be its own ancestor");
      }
    }
  }

  void ReadConstants(Form body) {
    for (const auto& [name, type] : ReadTypedList(document_, body)) {
      if (domain_.constants.size() == World::kMaxObjects) {
        return document_.FailPastLimit(name, World::kMaxObjects, "objects");
      }
      if (domain_.constant_names.Add(name.word()) == kNone) {
        return FailDeclaredTwice(document_, name);
      }
      domain_.constants.push_back({ReadType(document_, domain_.types, type)});
    }
  }

  void ReadSymbols(Form body, Symbol::Kind kind) {
    for (Form item = body; item && document_.ok(); item = item.next()) {
      if (kind == Symbol::kFluent && item.Is("-")) {
        item = item.next();
        if (!item.Is("number")) document_.Expected(item, "'number', the only type of function");
        continue;
      }
      const Form name = item.first();
      if (name.word().empty()) return document_.Expected(item, "a list such as (name ?x - type)");
      Symbol symbol{kind};
      for (const TypedName& parameter : ReadParameters(name.next())) {
        symbol.parameters.push_back(ReadType(document_, domain_.types, parameter.type));
      }
      if (domain_.AddSymbol(name.word(), std::move(symbol)) == kNone) {
        return FailDeclaredTwice(document_, name);
      }
    }
  }

  std::vector<TypedName> ReadParameters(Form first, size_t limit = kMaxArity) {
    std::vector<TypedName> parameters = ReadTypedList(document_, first);
    if (parameters.size() > limit) {
      document_.FailPastLimit(first, limit, "parameters");
      parameters.clear();
    }
    return parameters;
  }

  void ReadTask(Form name, bool primitive, const World& constants) {
    if (name.word().empty()) return document_.Expected(name, "a name");
    if (domain_.task_names.Add(name.word()) == kNone) return FailDeclaredTwice(document_, name);
    Task& task = domain_.tasks.emplace_back();
    task.primitive = primitive;
    const Fields fields(document_, name.next(), {":parameters", ":precondition", ":effect"});
    const std::vector<TypedName> parameters = ReadParameters(fields[":parameters"].first());
    CheckDistinct(document_, parameters);
    Scope scope(document_, constants, task.variables);
    for (const TypedName& parameter : parameters) scope.Declare(parameter);
    task.arity = task.variables.size();
    scope.ReadConditions(fields[":precondition"], task.preconditions);
    if (primitive) {
      ReadEffects(scope, fields[":effect"], task);
    } else if (!Conjuncts(fields[":effect"]).empty()) {
      document_.Fail(fields[":effect"], "only an :action can have effects");
    }
  }

  void ReadMethod(Form name, const World& constants) {
    if (name.word().empty()) return document_.Expected(name, "a name");
    if (++methods_ > kMaxMethods) {
      return document_.FailPastLimit(name, kMaxMethods, "methods");
    }
    const Fields fields(document_, name.next(), method_keywords_);
    if (!fields[":task"]) return document_.Fail(name, "the method has no :task");
    const std::vector<TypedName> parameters =
        ReadParameters(fields[":parameters"].first(), kMaxVariables);
    CheckDistinct(document_, parameters);

    std::vector<Variable> as_written;
    Scope head_scope(document_, constants, as_written);
    for (const TypedName& parameter : parameters) head_scope.Declare(parameter);
    const Subtask head = head_scope.ReadTask(fields[":task"]);
    if (!document_.ok()) return;
    Task& task = domain_.tasks[head.task];
    if (task.primitive) return document_.Fail(fields[":task"], "an :action cannot have methods");

    Method method{std::string(name.word())};
    Scope scope(document_, constants, method.variables);
    // The head's variables take the first slots. A constant or a repeat there gets a slot of its
    // own, and a condition that ties the two.
    std::vector<uint32_t> slots(parameters.size(), kNone);
    for (uint32_t i = 0; i < task.arity; ++i) {
      Term term = head.arguments[i];
      if (term.is_variable() && slots[term.slot] == kNone) {
        slots[term.slot] = i;
        scope.Declare(parameters[term.slot]);
        continue;
      }
      if (term.is_variable()) term.slot = slots[term.slot];
      method.variables.push_back(task.variables[i]);
      method.preconditions.push_back(
          {Expression::Apply(Op::kEqual, Expression::Of(Term::Slot(i)), Expression::Of(term)),
           ":task " + fields[":task"].Text()});
    }
    for (size_t i = 0; i < parameters.size(); ++i) {
      if (slots[i] == kNone) scope.Declare(parameters[i]);
    }
    scope.ReadConditions(fields[":precondition"], method.preconditions);
    ReadNetwork(scope, fields, method);
    task.methods.push_back(std::move(method));
  }

  const std::vector<std::string> method_keywords_ =
      WithNetworkKeywords({":parameters", ":task", ":precondition"});
  Document document_;
  Form sections_;
  size_t methods_ = 0;
  Domain domain_;
};

}  // namespace
}  // namespace hddl

absl::StatusOr<Domain> ReadHddlDomain(std::string_view text) {
  return hddl::DomainReader(text).Read();
}

}  // namespace wayfarer::htn
