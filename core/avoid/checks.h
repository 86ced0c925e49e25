// What a step accepts. Messages name fields as the API does.
#pragma once

#include <cstddef>

#include "absl/status/status.h"
#include "core/avoid/group.h"
#include "core/avoid/settings.h"
#include "core/grid/map.h"

namespace wayfarer::avoid {

inline constexpr double kMaxLength = 1e9;  // For a coordinate, radius, speed or distance.
inline constexpr size_t kMaxGroupAgents = 1'000'000;
inline constexpr size_t kMaxGroupEdges = 65'536;  // Circles and corners of polygons.

absl::Status CheckSettings(const Settings& settings);
// `map` is null if there is none.
absl::Status CheckGroup(const Group& group, const Settings& settings, const Map* map);

}  // namespace wayfarer::avoid
