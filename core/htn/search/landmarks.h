#pragma once

#include <vector>

#include "core/htn/model/world.h"

namespace wayfarer::htn {

// Finds up to `limit` facts, false in the world, that every plan must make true on its way to the
// given ones: working backwards, what all the actions that could add a fact have to find true.
std::vector<AtomId> FindLandmarks(World& world, std::vector<AtomId> goals, size_t limit);

}  // namespace wayfarer::htn
