// The standard crowd scenes, and a way to run and judge one.
#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "core/avoid/group.h"
#include "core/avoid/settings.h"
#include "core/grid/map.h"

namespace wayfarer::avoid {

struct CrowdScene {
  std::optional<Map> map;
  Settings settings;
  Group group;
  int most_steps = 0;
};

inline constexpr std::array<const char*, 5> kCrowdScenes = {"circle250", "circle1000", "blocks",
                                                            "door", "field"};

// `name` is one of kCrowdScenes. `seed` chooses the goals of "field". In the others, a seed but 0
// moves each start by up to a third of a radius.
absl::StatusOr<CrowdScene> MakeCrowdScene(absl::string_view name, uint32_t seed = 0);

struct CrowdResult {
  int steps = 0;
  double arrived = 0;  // The share of agents that have come within a radius of their goals.
  double deepest_overlap = 0;
  int64_t wall_crossings = 0;
};

// Calls `step`, which must advance the scene's group, until all have arrived or time is up.
CrowdResult Judge(CrowdScene& scene, absl::FunctionRef<void()> step);

}  // namespace wayfarer::avoid
