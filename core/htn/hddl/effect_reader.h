#pragma once

#include "core/htn/hddl/scope.h"

namespace wayfarer::htn::hddl {

// Reads an action's `:effect`, which may be nothing, into its effects.
void ReadEffects(Scope& scope, Form form, Task& action);

}  // namespace wayfarer::htn::hddl
