#pragma once

#include <cstdint>
#include <vector>

#include "absl/types/span.h"
#include "core/path/box.h"
#include "core/path/jump_table.h"
#include "core/path/pruned_flood.h"
#include "core/path/waypoints.h"

namespace wayfarer {

// The turning points of shortest paths from corners to their hubs, laid out to be copied rather
// than chased: a path is a few runs of points, each ending in the address of the next.
class Trails {
 public:
  using Id = uint32_t;

  // Each hub's trails begin a block, so an id's block tells its hub.
  static constexpr uint32_t kBlock = 32;

  // Stores the paths from each corner of `tree` to its root, and returns their ids in its order.
  // They all lie between the values of size() before and after the call.
  std::vector<Id> Add(absl::Span<const PrunedFlood::Branch> tree, const CornerGraph& graph,
                      const JumpTable& table);
  void ShrinkToFit() { words_.shrink_to_fit(); }

  size_t size() const { return words_.size(); }
  size_t bytes() const { return words_.size() * sizeof(uint32_t); }

  void Prefetch(Id trail) const { __builtin_prefetch(&words_[trail]); }

  // Makes `path` lead from `start` to the corner where the trail begins, which must be joined to it
  // directly, and on to the hub.
  void Walk(Cell start, Id trail, Waypoints& path) const {
    const uint32_t* word = &words_[trail];
    path.StartWithLeg(start, Unpacked(*word++));
    if (*word == kEnd) return;
    if (*word >= kJump) word = &words_[*word - kJump];
    Cell* out = path.Open(Unpacked(*word), most_points_);
    for (;; word = &words_[*word - kJump]) {
      do {
        *out++ = Unpacked(*word++);
      } while (*word < kJump);
      if (*word == kEnd) return path.Close(out);
    }
  }

 private:
  // A word is a packed cell, or has the top bit set: then it is the end, or the rest is an address.
  static constexpr uint32_t kJump = 1U << 31;
  static constexpr uint32_t kEnd = UINT32_MAX;

  std::vector<uint32_t> words_;
  size_t most_points_ = 0;
};

}  // namespace wayfarer
