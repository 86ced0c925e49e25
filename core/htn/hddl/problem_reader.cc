#include <utility>

#include "core/htn/hddl/hddl.h"
#include "core/htn/hddl/network_reader.h"
#include "core/htn/hddl/total_cost.h"

namespace wayfarer::htn {
namespace hddl {
namespace {

void ReadObjects(Document& document, Form body, World& world) {
  for (const auto& [name, type_name] : ReadTypedList(document, body)) {
    const TypeId type = ReadType(document, world.domain().types, type_name);
    if (world.objects().size() == World::kMaxObjects) {
      return document.FailPastLimit(name, World::kMaxObjects, "objects");
    }
    // Problems often repeat the domain's constants.
    if (world.AddObject(name.word(), type) == kNone &&
        world.TypeOf(world.objects().Find(name.word())) != type) {
      return document.Fail(name, Quoted(name.word()) + " is declared with two types");
    }
  }
}

// Anything but a plain fact.
void ReadInitialValue(Scope& scope, Form item, World& world) {
  const Form head = item.first();
  const bool negative = head.Is("not");
  if (!negative && !head.Is("=")) {
    scope.ReadRelation(item);  // Reports what is wrong with it.
    return;
  }
  if (!scope.HasOperands(item, negative ? 1 : 2)) return;
  const Expression atom =
      negative ? scope.ReadRelation(head.next()) : scope.ReadFluent(head.next());
  const Expression value =
      negative ? Expression::Of(Term::Constant(0)) : scope.ReadNumber(head.next().next());
  if (value.op != Op::kTerm) scope.document().Expected(head.next().next(), "a number");
  if (!scope.document().ok()) return;
  world.Set(world.Intern(atom.id, atom.terms, nullptr), value.terms[0].constant);
}

void ReadInitialState(Document& document, Form body, World& world) {
  std::vector<Variable> none;
  Scope scope(document, world, none);
  const Domain& domain = world.domain();
  std::vector<Term> terms;
  for (Form item = body; item && document.ok(); item = item.next()) {
    const SymbolId relation = domain.FindRelation(item.first().word());
    if (relation == kNone) {
      ReadInitialValue(scope, item, world);
      continue;
    }
    scope.ReadArguments(item.first(), domain.symbols[relation].parameters, terms);
    if (document.ok()) world.Set(world.Intern(relation, terms, nullptr), 1);
  }
}

// A formula takes a hundred times the memory of its text, and a problem's text may be very long.
void CheckFormulaSize(Document& document, Form first) {
  constexpr size_t kMostForms = 1 << 18;
  if (first.CountAllOnward() > kMostForms) {
    document.FailPastLimit(first, kMostForms, "words and lists in a formula");
  }
}

void ReadInitialNetwork(Document& document, Form body, HddlProblem& problem) {
  const Fields fields(document, body, WithNetworkKeywords({":parameters"}));
  Scope scope(document, problem.world, problem.network.variables, kMaxNetworkVariables);
  const std::vector<TypedName> parameters = ReadTypedList(document, fields[":parameters"].first());
  CheckDistinct(document, parameters);
  for (const TypedName& parameter : parameters) scope.Declare(parameter);
  CheckFormulaSize(document, fields[":constraints"].first());
  ReadNetwork(scope, fields, problem.network);
}

absl::StatusOr<HddlProblem> ReadProblem(const Domain& domain, Document& document) {
  enum Section { kObjects, kNetwork, kInit, kGoal, kMetric };
  const std::vector<std::string> known = {":objects", ":htn",    ":init",        ":goal",
                                          ":metric",  ":domain", ":requirements"};
  const Form sections = document.Sections("problem");
  std::vector<Form> heads(known.size());
  for (Form section = sections; section && document.ok(); section = section.next()) {
    const Form head = section.first();
    const std::optional<size_t> match = ReadKeyword(document, head, known);
    if (match && std::exchange(heads[*match], head)) {
      document.Fail(head, known[*match] + " is given twice");
    }
  }
  if (!heads[kNetwork]) document.Fail(sections, "the problem has no :htn with tasks to plan");
  if (!document.ok()) return document.status();

  HddlProblem problem{World(domain)};
  ReadObjects(document, heads[kObjects].next(), problem.world);
  ReadInitialState(document, heads[kInit].next(), problem.world);
  ReadInitialNetwork(document, heads[kNetwork].next(), problem);
  CheckFormulaSize(document, heads[kGoal].next());
  Scope goal_scope(document, problem.world, problem.network.variables, kMaxNetworkVariables);
  for (Form goal = heads[kGoal].next(); goal; goal = goal.next()) {
    goal_scope.ReadConditions(goal, problem.network.goal);
  }
  if (const Form direction = heads[kMetric].next()) {
    const Form metric = direction.next();
    problem.has_other_metric =
        !direction.Is("minimize") || !(metric.is_list() ? metric.first() : metric).Is(kTotalCost);
  }
  if (!document.ok()) return document.status();
  return problem;
}

}  // namespace
}  // namespace hddl

absl::StatusOr<HddlProblem> ReadHddlProblem(const Domain& domain, std::string_view text) {
  hddl::Document document(text);
  return hddl::ReadProblem(domain, document);
}

}  // namespace wayfarer::htn
