#include <bit>

#include "core/grid/cell_numbering.h"
#include "core/path/bounds_flood.h"

namespace wayfarer {
namespace {

// No two corners are further apart than this. Any way from a region's first corner gives a bound,
// so a breadth-first search will do.
Cost BoundOnCornerDistance(const CornerGraph& graph) {
  std::vector<Cost> distance(graph.size(), kNoPath);
  std::vector<CornerGraph::Id> queue;
  Cost furthest = 0;
  for (CornerGraph::Id root = 0; root < graph.size(); ++root) {
    if (distance[root] != kNoPath) continue;
    distance[root] = 0;
    queue.assign({root});
    for (size_t i = 0; i < queue.size(); ++i) {
      for (const CornerGraph::Edge& edge : graph.edges(queue[i])) {
        if (distance[edge.to] == kNoPath) queue.push_back(edge.to);
        distance[edge.to] = std::min(distance[edge.to], distance[queue[i]] + edge.cost);
      }
    }
    for (const CornerGraph::Id corner : queue) furthest = std::max(furthest, distance[corner]);
  }
  return 2 * furthest;
}

void LayOutSlots(FloodPlan& plan, size_t cached_sites) {
  // Bands are swept once more, which pays only if they fit a much nearer cache.
  const size_t band_sites = plan.sites.size() <= cached_sites ? cached_sites : cached_sites / 32;
  const int height = std::ssize(plan.first_site) - 1;
  plan.first_slot.resize(height);
  size_t shared = 0;
  for (int y = 0; y < height; ++y) {
    const size_t in_row = plan.first_site[y + 1] - plan.first_site[y];
    if (y == 0 || shared + in_row > band_sites) {
      plan.first_row.push_back(y);
      shared = 0;
    } else {
      plan.first_slot[y] = 1 + shared;
      shared += in_row;
      plan.slots = std::max(plan.slots, 1 + shared);
    }
  }
  for (const int y : plan.first_row) {
    plan.first_slot[y] = plan.slots;
    plan.slots += plan.first_site[y + 1] - plan.first_site[y];
  }
  plan.first_row.push_back(height);
}

}  // namespace

FloodPlan::FloodPlan(const BitGrid& open, const CornerGraph& graph, uint32_t most_labels,
                     const BuildContext& context)
    : graph(graph), label_bits(std::bit_width(most_labels)) {
  const Cost furthest = BoundOnCornerDistance(graph) + Octile({}, {open.width(), open.height()});
  wide = std::bit_width(furthest) + label_bits > 31;

  const CellNumbering numbering(open);
  sites = LargeArray<Site>(numbering.count());
  for (int y = 0; y < open.height(); ++y) first_site.push_back(numbering.NumberOf({0, y}));
  first_site.push_back(sites.size());
  LayOutSlots(*this, context.cached_cells);

  // Sites above and below come in order too, so their slots are counted, not looked up.
  context.workers.ForEach(open.height(), [&](size_t row, int) {
    const int y = static_cast<int>(row);
    uint32_t site = first_site[y];
    uint32_t above = y > 0 ? first_slot[y - 1] : 0;
    uint32_t below = y + 1 < open.height() ? first_slot[y + 1] : 0;
    for (int x = 0; site < first_site[y + 1]; ++x) {
      const bool up = open.Get({x, y - 1});
      const bool down = open.Get({x, y + 1});
      if (open.Get({x, y})) {
        const bool west = open.Get({x - 1, y});
        const bool east = open.Get({x + 1, y});
        const auto across = [&](uint32_t other, int other_y) {
          return Site::Across{other, west && open.Get({x - 1, other_y}),
                              east && open.Get({x + 1, other_y})};
        };
        sites[site++] = {up ? across(above, y - 1) : Site::Across{},
                         down ? across(below, y + 1) : Site::Across{},
                         graph.IsCorner({x, y}) ? graph.IdOf({x, y}) + 1 : 0,
                         static_cast<uint16_t>(x),
                         west,
                         east};
      }
      above += up;
      below += down;
    }
  });
}

FloodMemory::FloodMemory(const FloodPlan& plan)
    : at_slots(AllocateLargeBlock(plan.slots * kBytesPerValue)),
      at_corners(AllocateLargeBlock((plan.graph.size() + 1) * kBytesPerValue)),
      queued_at(plan.graph.size()),
      buckets(256) {}

}  // namespace wayfarer
