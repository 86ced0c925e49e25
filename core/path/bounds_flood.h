// Floods a whole map from several corners at once, one in each vector lane, to learn which cells
// lie beyond each of their legs.
#pragma once

#include <cstdint>
#include <vector>

#include "absl/types/span.h"
#include "core/path/box.h"
#include "core/path/build_context.h"
#include "core/path/corner_graph.h"
#include "core/path/cost.h"
#include "core/path/large_array.h"

namespace wayfarer {

// What all floods of one map share. A lane holds a distance, and in its low bits the label of the
// first leg, so that one `min` picks the shorter way and, in a tie, the lower label.
struct FloodPlan {
  // An open cell. Sites are numbered row by row. A flood keeps a site's value in a slot; slot 0 is
  // never reached, and stands for any blocked cell.
  struct Site {
    // The slot of the site above or below, and whether a diagonal step joins this one to its
    // neighbours.
    struct Across {
      uint32_t slot : 30;
      uint32_t west : 1;
      uint32_t east : 1;
    };
    Across up;
    Across down;
    uint32_t corner;  // The corner's id plus 1, or 0.
    uint16_t x;
    bool joins_west;
    bool joins_east;
  };

  FloodPlan(const BitGrid& open, const CornerGraph& graph, uint32_t most_labels,
            const BuildContext& context);

  size_t lanes() const { return wide ? 8 : 16; }

  const CornerGraph& graph;
  LargeArray<Site> sites;
  std::vector<uint32_t> first_site;  // Of each row, and one past the last.
  // Where a slot for each site would outgrow the cache, rows come in bands. The first row of a band
  // has slots of its own, and the others share theirs with the other bands.
  std::vector<int> first_row;        // Of each band, and one past the last.
  std::vector<uint32_t> first_slot;  // Of each row.
  size_t slots = 1;
  int label_bits;
  bool wide;  // Distances and labels need 64-bit lanes.
};

struct FloodSource {
  struct Seed {
    CornerGraph::Id corner;
    uint32_t cost;
    uint32_t label;
  };

  CornerGraph::Id corner;
  std::vector<Seed> seeds;  // Where its legs end.
  std::vector<Box> bounds;  // The result, by label.
};

// One thread's memory for floods.
struct FloodMemory {
  static constexpr size_t kBytesPerValue = 64;  // All lanes of one cell or corner.

  explicit FloodMemory(const FloodPlan& plan);

  LargeBlock at_slots;
  LargeBlock at_corners;
  std::vector<uint32_t> queued_at;  // By corner: roughly its distance, plus 1; 0 if not queued.
  std::vector<std::vector<CornerGraph::Id>> buckets;
};

// Takes at most plan.lanes() sources. They should lie close together, or the flood is slow.
void Flood(const FloodPlan& plan, absl::Span<FloodSource> sources, FloodMemory& memory);

}  // namespace wayfarer
