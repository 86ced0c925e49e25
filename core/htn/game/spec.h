// The front end for games: a domain as plain lists, with its formulas written like
// `f.missionaryNum - m >= f.cannibalNum`. docs/domains.md describes the notation.
#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "core/htn/model/domain.h"

namespace wayfarer::htn {

struct TypeSpec {
  std::string name;
  std::string parent;                   // May be empty.
  std::vector<std::string> properties;  // Such as "health" or "position.x".
};

struct ObjectSpec {
  std::string name;
  std::string type;
  std::vector<std::pair<std::string, double>> properties;
};

struct ParameterSpec {
  std::string name;
  std::string type;  // A declared type, "object", "number" or "int32".
  std::optional<Range> range;
};

struct ActionSpec {
  std::string name;
  std::vector<ParameterSpec> parameters;
  std::vector<std::string> preconditions;
  std::vector<std::string> remove;
  std::vector<std::string> add;
  std::vector<std::string> assign;  // Such as "l.missionaryNum -= m".
  std::string cost;                 // 1 if empty.
};

struct MethodSpec {
  std::string name;
  std::vector<ParameterSpec> parameters;  // The task's are in scope without being repeated.
  std::vector<std::string> bindings;      // Such as "m = 2".
  std::vector<std::string> preconditions;
  std::vector<std::string> subtasks;  // Such as "Load(f, m, c)".
};

struct TaskSpec {
  std::string name;
  std::vector<ParameterSpec> parameters;
  std::vector<std::string> preconditions;
  std::vector<MethodSpec> methods;
};

struct DomainSpec {
  std::vector<TypeSpec> types;
  std::vector<std::string> relations;  // Such as "BoatAt(Location)".
  std::vector<ObjectSpec> objects;     // Those that formulas name.
  std::vector<ActionSpec> actions;
  std::vector<TaskSpec> tasks;
};

// A mistake is an InvalidArgument that starts with its place, such as
// "tasks[0] (Transport).methods[1] (Load_2m0c).subtasks[2]".
absl::StatusOr<Domain> ReadDomainSpec(const DomainSpec& spec);

}  // namespace wayfarer::htn
