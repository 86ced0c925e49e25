#pragma once

#include <array>

#include "core/grid/movement.h"

namespace wayfarer {

// The steps worth trying from a cell, by how a search came to it and by BitGrid::Neighbourhood.
// Arrivals are the eight directions, and then two that are no step.
using OnwardSteps = std::array<StepTable, 10>;

// Leaves out the steps to cells that the cell before reaches more cheaply, on any ground.
const OnwardSteps& OnwardUnder(DiagonalRule rule);

// For the strict rule, where all nine cells cost the same: also leaves out what JPS prunes. That is
// safe whichever of two equal arrivals a cell keeps, because a straight step is left out only if it
// is on no shortest path, and a diagonal one only for a path that ends in a straight step.
const OnwardSteps& OnwardOnEvenGround();

}  // namespace wayfarer
