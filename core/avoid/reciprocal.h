// Reciprocal velocity avoidance for a block of agents. Time is counted in steps, so a velocity is
// the length of one step.
#pragma once

#include <cstdint>

#include "absl/types/span.h"
#include "core/avoid/neighbours.h"

namespace wayfarer::avoid {

// An agent as its neighbours see it, in the coordinates of NeighbourIndex::Block.
struct alignas(32) Body {
  float x;
  float y;
  float radius;
  float velocity_x;  // Its last step.
  float velocity_y;
  float urge;        // From 0 at its goal to 1 when a few radii away.
  int32_t standing;  // See right_of_way.h.
  uint32_t avoids;
};

// What the agents of a block want.
struct alignas(32) BlockWishes {
  float x[kBlockSize];  // The step that each would take if it were alone.
  float y[kBlockSize];
  float stride[kBlockSize];
  float pace[kBlockSize];     // As in Intent.
  float inertia[kBlockSize];  // The share of its velocity that it keeps.
  float horizon[kBlockSize];  // At least 1.
};

// A group, by the slots and blocks of its NeighbourIndex.
struct Crowd {
  absl::Span<const NeighbourIndex::Block> blocks;
  absl::Span<const Body> bodies;  // Filled to whole blocks.
  absl::Span<const BlockWishes> wishes;
  int max_neighbours;
};

struct alignas(32) BlockSteps {
  // Close to the wanted step, and on course to miss the neighbours as far as that can be had.
  float x[kBlockSize];
  float y[kBlockSize];

  // Two agents divide the gap between them. While neither goes farther toward the other than its
  // room, they cannot come to overlap. Indexed like Neighbourhood::slot.
  float toward_x[kMaxNeighbours][kBlockSize];
  float toward_y[kMaxNeighbours][kBlockSize];
  float room[kMaxNeighbours][kBlockSize];
  float excess[kBlockSize];  // The most by which the step passes a room.

  float swerve[kBlockSize];  // How far neighbours have bent the step.

  int32_t bowed_to[kBlockSize];  // As in Encounter.
  int32_t buried[kBlockSize];
};

void AvoidNeighbours(const Crowd& crowd, size_t block, const Neighbourhood& neighbours,
                     BlockSteps& steps);

}  // namespace wayfarer::avoid
