// The two searches that follow JPS+'s jumps.
#pragma once

#include "core/path/goal_bounds.h"
#include "core/path/jump_table.h"
#include "core/path/search.h"

namespace wayfarer {

// Plain JPS+.
Cost SearchJumps(const JumpTable& table, const Search& search);

// JPS+ that takes only the legs whose goal bounds hold the goal.
Cost SearchBounds(const JumpTable& table, const GoalBounds& bounds, const Search& search);

}  // namespace wayfarer
