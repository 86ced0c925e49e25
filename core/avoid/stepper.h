// Moves agents toward their goals, one tick at a time, clear of walls and of each other.
#pragma once

#include <cstdint>
#include <vector>

#include "absl/status/status.h"
#include "absl/types/span.h"
#include "core/avoid/group.h"
#include "core/avoid/limits.h"
#include "core/avoid/settings.h"
#include "core/path/indexed_map.h"
#include "core/path/workers.h"

namespace wayfarer::avoid {

struct GroupScratch;

// What all the groups of a step have in common.
struct World {
  const IndexedMap* map = nullptr;  // Optional.
  uint64_t map_version = 0;         // Routes that were found on another version are dropped.
  Settings settings;
};

// Holds scratch memory only: all that lasts from step to step is in the agents. Calls on one
// stepper must not overlap.
class Stepper {
 public:
  Stepper();
  ~Stepper();

  // Changes each agent's position and state. The result depends neither on the processor nor,
  // within the limits, on `workers`. Bad input is refused with nothing changed. A step that is
  // cancelled fails, and leaves the agents partly moved.
  absl::Status Step(const World& world, absl::Span<Group> groups, Workers& workers,
                    const Limits& limits = {});

  // For one group, on the calling thread.
  absl::Status Step(const World& world, Group& group) {
    Workers alone;
    return Step(world, {&group, 1}, alone);
  }

 private:
  std::vector<GroupScratch> scratch_;  // One for each worker.
};

}  // namespace wayfarer::avoid
