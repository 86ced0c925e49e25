#pragma once

#include <cstdint>
#include <vector>

#include "absl/types/span.h"
#include "core/grid/map.h"
#include "core/grid/regions.h"
#include "core/path/step_costs.h"

namespace wayfarer {

// Whether moves are followed as agents make them, or backward.
enum class Heading : uint8_t { kOutward, kInward };

// A stored map as agents of one size can walk it: all that a search needs, without any index.
class Ground {
 public:
  // One direction of a link.
  struct Hop {
    Cell from;
    Cell to;
    Cost cost;
  };

  Ground(const Map& map, int agent_size);

  int agent_size() const { return agent_size_; }
  const BitGrid& open() const { return open_; }
  const Regions& regions() const { return regions_; }
  const StepCosts& costs() const { return costs_; }
  uint64_t serial() const { return serial_; }  // No other ground in this process has the same.
  size_t bytes() const;

  // Whether a cell and its neighbours all have one kind of ground.
  bool IsEvenAround(Cell cell) const { return uneven_.area() == 0 || !uneven_.Get(cell); }

  absl::Span<const Hop> hops() const { return hops_[0]; }
  // Inward, `from` and `to` are swapped. The far end may be blocked.
  absl::Span<const Hop> HopsFrom(Cell cell, Heading heading) const {
    return hops_[0].empty() || !link_ends_.Get(cell) ? absl::Span<const Hop>()
                                                     : FindHops(cell, heading);
  }

 private:
  absl::Span<const Hop> FindHops(Cell cell, Heading heading) const;

  int agent_size_;
  BitGrid open_;
  Regions regions_;
  StepCosts costs_;
  uint64_t serial_;
  BitGrid uneven_;  // Empty on uniform terrain.
  BitGrid link_ends_;
  std::array<std::vector<Hop>, 2> hops_;  // By heading, ordered by `from`.
};

}  // namespace wayfarer
