#pragma once

#include <cstdint>
#include <vector>

#include "core/avoid/agent.h"
#include "core/avoid/obstacles.h"
#include "core/grid/geometry.h"

namespace wayfarer::avoid {

// One game instance. Agents meet only those of their own group.
struct Group {
  std::vector<Agent> agents;
  std::vector<Circle> circles;
  std::vector<Polygon> polygons;

  // These need a map, and are as in ViewSpec.
  std::vector<uint32_t> closed_doors;
  std::vector<Rect> blocked;
};

}  // namespace wayfarer::avoid
