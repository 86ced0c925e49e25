#pragma once

#include "core/htn/game/spec.h"

namespace wayfarer::htn::game {

// Declares the spec's types, properties, relations and objects. Messages are as in places.h.
absl::Status ReadVocabulary(const DomainSpec& spec, Domain& domain);

// Whether a name may be declared: it is an identifier and not a keyword.
absl::Status CheckName(const std::string& name);

absl::StatusOr<Variable> ReadParameter(const ParameterSpec& parameter, const Types& types);

}  // namespace wayfarer::htn::game
