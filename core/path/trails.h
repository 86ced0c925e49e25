#pragma once

#include <cstdint>
#include <vector>

#include "absl/types/span.h"
#include "core/path/jump_table.h"
#include "core/path/pruned_flood.h"
#include "core/path/waypoints.h"

namespace wayfarer {

// The turning points of shortest paths from corners to their hubs, laid out to be copied rather
// than chased: a path is a few runs of points, each ending in the address of the next.
class Trails {
 public:
  using Id = uint32_t;

  // Stores the paths from each corner of `tree` to its root, and returns their ids in its order.
  // They all lie between the values of size() before and after the call.
  std::vector<Id> Add(absl::Span<const PrunedFlood::Branch> tree, const CornerGraph& graph,
                      const JumpTable& table);
  void ShrinkToFit() { words_.shrink_to_fit(); }

  size_t size() const { return words_.size(); }
  size_t bytes() const { return words_.size() * sizeof(uint32_t); }

  // Extends `path` to the corner where `up` begins, along it to the hub, back along `down`, which
  // ends at the same hub, and to `goal`. Both corners are joined directly to their end.
  void Walk(Id up, Id down, Cell goal, Waypoints& path) const;

  void Prefetch(Id trail) const { __builtin_prefetch(&words_[trail]); }

 private:
  // A word is a packed cell, or has the top bit set: then it is the end, or the rest is an address.
  static constexpr uint32_t kJump = 1U << 31;
  static constexpr uint32_t kEnd = UINT32_MAX;

  template <int kStep>
  Cell* Copy(Id trail, Cell* out) const;

  std::vector<uint32_t> words_;
  size_t most_points_ = 0;
};

}  // namespace wayfarer
