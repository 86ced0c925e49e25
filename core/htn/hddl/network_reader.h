#pragma once

#include <string>
#include <vector>

#include "core/htn/hddl/scope.h"

namespace wayfarer::htn::hddl {

// The given keywords, and those that ReadNetwork reads.
std::vector<std::string> WithNetworkKeywords(std::vector<std::string> keywords);

// Reads the subtasks of a method or problem in their one order, and its constraints as
// preconditions. A partial order is a mistake.
void ReadNetwork(Scope& scope, const Fields& fields, Method& method);

}  // namespace wayfarer::htn::hddl
