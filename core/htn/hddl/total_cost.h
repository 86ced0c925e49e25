#pragma once

#include <string_view>

#include "core/htn/model/domain.h"

namespace wayfarer::htn::hddl {

inline constexpr std::string_view kTotalCost = "total-cost";

// If the domain declares `total-cost`, makes each action cost what it unconditionally adds to it.
// Where nothing else uses the fluent those effects go: a running total would make every state new.
void ChargeTotalCost(Domain& domain);

}  // namespace wayfarer::htn::hddl
