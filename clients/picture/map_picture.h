#pragma once

#include "clients/picture/canvas.h"
#include "clients/picture/map_scene.h"

namespace wayfarer::picture {

// Shows the whole map, with about `longer_side` pixels along its longer side.
Canvas DrawMap(const MapScene& scene, int longer_side);

}  // namespace wayfarer::picture
