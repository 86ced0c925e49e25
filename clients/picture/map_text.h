#pragma once

#include <string>

#include "clients/picture/map_scene.h"

namespace wayfarer::picture {

// A line for each row, a character for each cell:
//   .  open        #  blocked      x  closed       S * G  a path      o  a jump point
//   @  the corner whose bounds are shown, with A where its first jump lands and a for that box
//   1 to 9  a step of a flow field, as on a numeric keypad
// For a terminal, cells are in colour and two columns wide, and doors and terrain show too.
std::string MapText(const MapScene& scene, bool for_terminal);

}  // namespace wayfarer::picture
