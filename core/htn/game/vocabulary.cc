#include "core/htn/game/vocabulary.h"

#include "core/htn/game/places.h"
#include "core/htn/model/world.h"

namespace wayfarer::htn::game {
namespace {

absl::Status DeclareType(const TypeSpec& type, Domain& domain) {
  Types& types = domain.types;
  WAYFARER_TRY(CheckName(type.name));
  if (type.name == "number" || type.name == "int32" || types.names().Find(type.name) != kNone) {
    return Mistake("there is already a type " + Quoted(type.name));
  }
  if (types.Declare(type.name) != kNone) return absl::OkStatus();
  return Mistake("more than ", Types::kMax, " types");
}

absl::Status DefineType(const TypeSpec& spec, Domain& domain) {
  const TypeId type = domain.types.names().Find(spec.name);
  if (!spec.parent.empty()) {
    const TypeId parent = domain.types.names().Find(spec.parent);
    if (parent == kNone) return Mistake(domain.types.names().Unknown("parent type", spec.parent));
    if (!domain.types.AddParent(type, parent)) return Mistake("the type would be its own ancestor");
  }
  return ReadEach("properties", spec.properties, [&](const std::string& name) {
    if (!IsPath(name) || name.size() > kLongestName) {
      return Mistake(Quoted(name) + " is not a name like 'health' or 'position.x'");
    }
    domain.AddSymbol(name, {Symbol::kProperty, {kObjectType}});
    std::vector<TypeId>& owners = domain.symbols[domain.FindFluent(name)].owners;
    if (!owners.empty() && owners.back() == type) return Mistake(Quoted(name) + " is listed twice");
    owners.push_back(type);
    return absl::OkStatus();
  });
}

absl::Status DeclareRelation(const std::string& text, Domain& domain) {
  Scanner scanner(text);
  const std::string name(scanner.ExpectIdentifier("a relation, as in 'BoatAt(Location)'"));
  Symbol relation;
  if (scanner.Accept("(") && !scanner.Accept(")")) {
    do {
      const size_t start = scanner.position();
      const std::string_view type = scanner.ExpectIdentifier("a type");
      relation.parameters.push_back(domain.types.names().Find(type));
      if (type == "number" || type == "int32") {
        scanner.Fail(start, "relations hold between objects; keep numbers in properties");
      } else if (relation.parameters.back() == kNone) {
        scanner.Fail(start, domain.types.names().Unknown("type", type));
      } else if (relation.parameters.size() > kMaxArity) {
        scanner.Fail(start, absl::StrCat("more than ", kMaxArity, " parameters"));
      }
    } while (scanner.Accept(","));
    scanner.Expect(")");
  }
  scanner.ExpectEnd();
  if (!scanner.ok()) return Mistake(scanner.status().message());
  WAYFARER_TRY(CheckName(name));
  if (domain.AddSymbol(name, std::move(relation)) != kNone) return absl::OkStatus();
  return Mistake("there is already a relation " + Quoted(name));
}

absl::Status DeclareObject(const ObjectSpec& object, Domain& domain) {
  WAYFARER_TRY(CheckName(object.name));
  if (domain.constants.size() == World::kMaxObjects) {
    return Mistake("more than ", World::kMaxObjects, " objects");
  }
  if (domain.constant_names.Add(object.name) == kNone) {
    return Mistake("there is already an object " + Quoted(object.name));
  }
  Constant& constant = domain.constants.emplace_back();
  constant.type = domain.types.names().Find(object.type);
  if (constant.type == kNone) return Mistake(domain.types.names().Unknown("type", object.type));
  for (const auto& [name, value] : object.properties) {
    const SymbolId property = domain.FindProperty(constant.type, name);
    if (property == kNone) return Mistake(domain.UnknownProperty(constant.type, name));
    if (!std::isfinite(value)) return Mistake(Quoted(name) + " must be a finite number");
    constant.properties.emplace_back(property, value + 0.0);
  }
  return absl::OkStatus();
}

}  // namespace

absl::Status CheckName(const std::string& name) {
  if (name.empty()) return Mistake("the name is missing");
  if (name.size() > kLongestName) {
    return Mistake("the name is longer than ", kLongestName, " bytes");
  }
  for (const char* keyword : {"and", "or", "not", "true", "false"}) {
    if (name == keyword) return Mistake(Quoted(name) + " is a keyword; choose another name");
  }
  if (IsIdentifier(name)) return absl::OkStatus();
  return Mistake(Quoted(name) + " is not a name: use letters, digits and '_', a letter first");
}

absl::StatusOr<Variable> ReadParameter(const ParameterSpec& parameter, const Types& types) {
  WAYFARER_TRY(CheckName(parameter.name));
  const TypeId type = parameter.type == "number"  ? kNumberType
                      : parameter.type == "int32" ? kIntegerType
                                                  : types.names().Find(parameter.type);
  if (type == kNone) {
    std::vector<std::string> known = types.names().all();
    known.insert(known.end(), {"number", "int32"});
    return Mistake(UnknownName("type", parameter.type, known));
  }
  if (const std::optional<Range>& range = parameter.range) {
    constexpr int64_t kWidestRange = 1'000'000'000;
    if (type != kIntegerType) return Mistake("only an int32 can have a range");
    if (range->min > range->max || int64_t{range->max} - range->min > kWidestRange) {
      return Mistake("the range from ", range->min, " to ", range->max, " must ascend, by at most ",
                     kWidestRange);
    }
  }
  return Variable{parameter.name, type, parameter.range};
}

absl::Status ReadVocabulary(const DomainSpec& spec, Domain& domain) {
  const auto read_each = [&](const char* field, const auto& items, auto read) {
    return ReadEach(field, items, [&](const auto& item) { return read(item, domain); });
  };
  WAYFARER_TRY(read_each("types", spec.types, DeclareType));
  WAYFARER_TRY(read_each("types", spec.types, DefineType));
  WAYFARER_TRY(read_each("relations", spec.relations, DeclareRelation));
  return read_each("objects", spec.objects, DeclareObject);
}

}  // namespace wayfarer::htn::game
