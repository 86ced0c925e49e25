#include "core/avoid/neighbours.h"

#include <bit>

namespace wayfarer::avoid {
namespace {

NeighbourIndex::Node JoinedNodes(const NeighbourIndex::Node& a, const NeighbourIndex::Node& b) {
  return {std::min(a.left, b.left),     std::min(a.top, b.top),       std::max(a.right, b.right),
          std::max(a.bottom, b.bottom), std::max(a.radius, b.radius), a.layers | b.layers};
}

}  // namespace

void NeighbourIndex::Build(absl::Span<const Vec2> centres, absl::Span<const Presence> presences) {
  constexpr float kFar = 1e18F;
  constexpr Node kNothing = {kFar, kFar, -kFar, -kFar, 0, 0};

  agents_ = order_.Of(centres);
  blocks_.resize((agents_.size() + kBlockSize - 1) / kBlockSize);
  blocks_.back() = {};
  const size_t leaves = std::bit_ceil(blocks_.size());
  nodes_.assign(2 * leaves, kNothing);

  // The middle of the order lies among the many, wherever a few strays are.
  const Vec2 origin = centres[agents_[agents_.size() / 2]];
  for (size_t b = 0; b < blocks_.size(); ++b) {
    Block& block = blocks_[b];
    Node leaf = kNothing;
    const auto members = agents_.subspan(b * kBlockSize, kBlockSize);
    for (size_t lane = 0; lane < members.size(); ++lane) {
      const Presence& presence = presences[members[lane]];
      const auto x = static_cast<float>(centres[members[lane]].x - origin.x);
      const auto y = static_cast<float>(centres[members[lane]].y - origin.y);
      block.x[lane] = x;
      block.y[lane] = y;
      block.radius[lane] = presence.radius;
      block.range[lane] = presence.range;
      block.layers[lane] = presence.layers;
      block.avoids[lane] = presence.avoids;
      leaf = JoinedNodes(leaf, {x, y, x, y, presence.radius, presence.layers});
    }
    nodes_[leaves + b] = leaf;
  }
  for (size_t node = leaves - 1; node > 0; --node) {
    nodes_[node] = JoinedNodes(nodes_[2 * node], nodes_[2 * node + 1]);
  }
}

}  // namespace wayfarer::avoid
