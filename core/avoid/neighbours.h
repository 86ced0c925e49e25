#pragma once

#include <cstdint>
#include <vector>

#include "absl/types/span.h"
#include "core/avoid/hilbert_order.h"
#include "core/avoid/vec2.h"

namespace wayfarer::avoid {

// Agents that are close together are handled in blocks of this many, one to a vector lane. It is
// the same on every processor, and so are the results.
inline constexpr int kBlockSize = 8;
inline constexpr int kMaxNeighbours = 32;

// What the search needs to know of an agent, besides where it is.
struct Presence {
  float radius = 0;
  float range = 0;  // It sees those whose rims come this close to its centre...
  uint32_t layers = 0;
  uint32_t avoids = 0;  // ...and that are on one of these layers.
};

// The neighbours of one block's agents, nearest rim first.
struct Neighbourhood {
  // slot[k][lane] is neighbour k of that lane's agent. Past its count, it is the agent itself.
  alignas(32) int32_t slot[kMaxNeighbours][kBlockSize];
  alignas(32) int32_t count[kBlockSize];
  int most = 0;  // The greatest count.
};

// Finds each agent's nearest neighbours. Work is bounded for each agent, however they are placed.
class NeighbourIndex {
 public:
  // Coordinates are relative to a point within the group. Unused lanes are on no layer.
  struct alignas(32) Block {
    float x[kBlockSize];
    float y[kBlockSize];
    float radius[kBlockSize];
    float range[kBlockSize];
    uint32_t layers[kBlockSize];
    uint32_t avoids[kBlockSize];
  };

  // Bounds of the centres, radii and layers below a node.
  struct Node {
    float left;
    float top;
    float right;
    float bottom;
    float radius;
    uint32_t layers;
  };

  // `centres` is not empty. Memory is reused from call to call.
  void Build(absl::Span<const Vec2> centres, absl::Span<const Presence> presences);

  // The agent in each slot. Slot s is lane s % kBlockSize of block s / kBlockSize.
  absl::Span<const uint32_t> agents() const { return agents_; }
  absl::Span<const Block> blocks() const { return blocks_; }

  // Finds up to `limit` neighbours, from 1 to kMaxNeighbours, for each agent of `block`. Any thread
  // may call it.
  void Find(size_t block, int limit, Neighbourhood& found) const;

 private:
  HilbertOrder order_;
  absl::Span<const uint32_t> agents_;
  std::vector<Block> blocks_;
  std::vector<Node> nodes_;  // Node n has children 2n and 2n + 1. The upper half are the blocks.
};

}  // namespace wayfarer::avoid
