#pragma once

#include "core/htn/model/domain.h"

namespace wayfarer::server {

// About how much memory the domain takes once it is compiled. That is some 30 times its source for
// most, but a thousand times for one that is all short subtasks or methods.
size_t CompiledBytes(const htn::Domain& domain);

}  // namespace wayfarer::server
