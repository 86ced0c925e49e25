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

}  // namespace

FloodPlan::FloodPlan(const BitGrid& open, const CornerGraph& graph, uint32_t most_labels,
                     Workers& workers)
    : graph(graph), label_bits(std::bit_width(most_labels)) {
  const Cost furthest = BoundOnCornerDistance(graph) + Octile({}, {open.width(), open.height()});
  wide = std::bit_width(furthest) + label_bits > 31;

  const CellNumbering numbering(open);
  sites = LargeArray<Site>(numbering.count() + 1);
  for (int y = 0; y < open.height(); ++y) first_site.push_back(numbering.NumberOf({0, y}) + 1);
  first_site.push_back(sites.size());

  // Sites above and below come in order too, so their numbers are counted, not looked up.
  workers.ForEach(open.height(), [&](size_t row, int) {
    const int y = static_cast<int>(row);
    uint32_t site = first_site[y];
    uint32_t above = y > 0 ? first_site[y - 1] : 0;
    uint32_t below = first_site[y + 1];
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
    : at_sites(AllocateLargeBlock(plan.sites.size() * kBytesPerValue)),
      at_corners(AllocateLargeBlock((plan.graph.size() + 1) * kBytesPerValue)),
      queued_at(plan.graph.size()),
      buckets(256) {}

}  // namespace wayfarer
