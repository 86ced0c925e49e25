#include "core/htn/game/situation.h"

#include <algorithm>

#include "core/htn/game/formula.h"
#include "core/htn/model/text.h"
#include "core/status.h"

namespace wayfarer::htn {
namespace {

using game::Trimmed;

// Splits "Name(a, b)" or "Name" into its name and its arguments.
absl::StatusOr<std::string_view> SplitCall(std::string_view text,
                                           std::vector<std::string_view>& arguments) {
  arguments.clear();
  text = Trimmed(text);
  const size_t open = text.find('(');
  if (open == std::string_view::npos) return text;
  if (text.back() != ')') return Invalid("%s is not of the form 'Name(a, b)'", Quoted(text));
  std::string_view rest = Trimmed(text.substr(open + 1, text.size() - open - 2));
  for (bool more = !rest.empty(); more;) {
    const size_t comma = rest.find(',');
    arguments.push_back(Trimmed(rest.substr(0, comma)));
    more = comma != std::string_view::npos;
    if (more) rest.remove_prefix(comma + 1);
  }
  return Trimmed(text.substr(0, open));
}

// Resolves the arguments of `name`, whose parameter i has the type `type_of(i)`.
template <typename TypeOf>
absl::Status Resolve(const World& world, std::string_view name, size_t arity, const TypeOf& type_of,
                     std::span<const std::string_view> arguments, std::vector<Term>& terms) {
  if (arguments.size() != arity) {
    return absl::InvalidArgumentError(WrongArity(name, arity, arguments.size()));
  }
  const Types& types = world.domain().types;
  terms.resize(arity);
  for (size_t i = 0; i < arity; ++i) {
    const std::string_view word = arguments[i];
    const TypeId type = type_of(i);
    if (IsNumeric(type)) {
      const std::optional<Value> number = ParseNumber(word);
      if (!number || !world.IsA(*number, type)) {
        return Invalid("argument %d of %s must be of type %s, not %s", i + 1, Quoted(name),
                       types.NameOf(type), Quoted(word));
      }
      terms[i] = Term::Constant(*number);
      continue;
    }
    const ObjectId object = world.objects().Find(word);
    if (object == kNone) return absl::InvalidArgumentError(world.objects().Unknown("object", word));
    if (!types.IsA(world.TypeOf(object), type)) {
      return absl::InvalidArgumentError(
          WrongType(types, name, i, type, word, world.TypeOf(object)));
    }
    terms[i] = Term::Constant(object);
  }
  return absl::OkStatus();
}

// Reads a relation or a fluent, and its arguments into `terms`. `words` is scratch memory.
absl::StatusOr<SymbolId> ReadGroundAtom(const World& world, std::string_view text,
                                        Symbol::Kind kind, std::vector<std::string_view>& words,
                                        std::vector<Term>& terms) {
  WAYFARER_ASSIGN(const std::string_view name, SplitCall(text, words));
  const Domain& domain = world.domain();
  const bool relation = kind == Symbol::kRelation;
  const SymbolId symbol = relation ? domain.FindRelation(name) : domain.FindFluent(name);
  if (symbol == kNone) {
    return absl::InvalidArgumentError(relation ? domain.relation_names.Unknown("relation", name)
                                               : domain.fluent_names.Unknown("function", name));
  }
  const std::vector<TypeId>& parameters = domain.symbols[symbol].parameters;
  const auto type_of = [&](size_t i) { return parameters[i]; };
  WAYFARER_TRY(Resolve(world, name, parameters.size(), type_of, words, terms));
  return symbol;
}

}  // namespace

absl::StatusOr<ObjectId> WorldEditor::DeclareObject(std::string_view name, std::string_view type) {
  const Types& types = world_.domain().types;
  const ObjectId known = world_.objects().Find(name);
  if (type.empty()) {
    if (known != kNone) return known;
    return Invalid("%s (a new object needs a type)", world_.objects().Unknown("object", name));
  }
  const TypeId id = types.names().Find(type);
  if (id == kNone) return absl::InvalidArgumentError(types.names().Unknown("type", type));
  if (known != kNone) {
    if (world_.TypeOf(known) == id) return known;
    return Invalid("%s is already of type %s", Quoted(name), types.NameOf(world_.TypeOf(known)));
  }
  const auto is_reserved = [](uint8_t c) {
    return c <= ' ' || c == '(' || c == ')' || c == ',' || c == '.';
  };
  if (name.empty() || name.size() > kLongestName || std::ranges::any_of(name, is_reserved)) {
    return Invalid(
        "%s is not an object's name: use 1 to %d bytes, without spaces, dots, commas or "
        "parentheses",
        Quoted(name), kLongestName);
  }
  if (world_.objects().size() == World::kMaxObjects) {
    return Invalid("more than %d objects", World::kMaxObjects);
  }
  return world_.AddObject(name, id);
}

absl::Status WorldEditor::Assign(SymbolId symbol, double value) {
  if (!std::isfinite(value)) {
    return Invalid("%s must be a finite number, not %g",
                   Quoted(world_.domain().symbol_names[symbol]), value);
  }
  world_.Set(world_.Intern(symbol, terms_, nullptr), value + 0.0, log_);
  return absl::OkStatus();
}

absl::Status WorldEditor::SetProperty(ObjectId object, std::string_view property, double value) {
  const TypeId type = world_.TypeOf(object);
  const SymbolId symbol = world_.domain().FindProperty(type, property);
  if (symbol == kNone) {
    return absl::InvalidArgumentError(world_.domain().UnknownProperty(type, property));
  }
  terms_.assign(1, Term::Constant(object));
  return Assign(symbol, value);
}

absl::Status WorldEditor::SetValue(std::string_view atom, double value) {
  if (const size_t dot = atom.find('.'); dot != std::string_view::npos && !atom.ends_with(')')) {
    WAYFARER_ASSIGN(const ObjectId object, DeclareObject(atom.substr(0, dot), ""));
    return SetProperty(object, atom.substr(dot + 1), value);
  }
  const Domain& domain = world_.domain();
  if (!domain.fluents.empty() && domain.symbols[domain.fluents[0]].kind == Symbol::kProperty) {
    return Invalid("%s is not of the form 'object.property'", Quoted(atom));
  }
  WAYFARER_ASSIGN(const SymbolId fluent,
                  ReadGroundAtom(world_, atom, Symbol::kFluent, words_, terms_));
  return Assign(fluent, value);
}

absl::Status WorldEditor::SetRelation(std::string_view fact, bool holds) {
  WAYFARER_ASSIGN(const SymbolId relation,
                  ReadGroundAtom(world_, fact, Symbol::kRelation, words_, terms_));
  return Assign(relation, holds);
}

void WorldEditor::Revert() {
  world_.Undo(log_);
  log_.clear();
  world_.ShrinkTo(extent_);
}

absl::StatusOr<Subtask> ReadGroundTask(const World& world, std::string_view name,
                                       std::span<const std::string_view> arguments) {
  const Domain& domain = world.domain();
  Subtask subtask{domain.task_names.Find(name)};
  if (subtask.task == kNone) {
    return absl::InvalidArgumentError(domain.task_names.Unknown("task", name));
  }
  const Task& task = domain.tasks[subtask.task];
  const auto type_of = [&](size_t i) { return task.variables[i].type; };
  WAYFARER_TRY(Resolve(world, name, task.arity, type_of, arguments, subtask.arguments));
  return subtask;
}

absl::StatusOr<Subtask> ReadGroundTask(const World& world, std::string_view text) {
  std::vector<std::string_view> arguments;
  WAYFARER_ASSIGN(const std::string_view name, SplitCall(text, arguments));
  return ReadGroundTask(world, name, arguments);
}

absl::StatusOr<Condition> ReadGoal(const World& world, std::string_view text) {
  return game::Formula(text, world, {}).ReadCondition();
}

}  // namespace wayfarer::htn
