#pragma once

#include "core/htn/compile/program.h"

namespace wayfarer::fuzz {

// Plans with each strategy under a small budget. The strategies must agree, their plans must work,
// and the world must be left as it was.
void CheckPlanning(const htn::Program& program, htn::World& world, const htn::Method& tasks);

}  // namespace wayfarer::fuzz
