#include "core/path/corner_labels.h"

#include <algorithm>
#include <cmath>

#include "core/path/hub_chooser.h"
#include "core/status.h"

namespace wayfarer {
namespace {

// A corner's own label serves it whole, so it needs no others.
Box FindJoined(const CornerGraph& graph, Cell cell, std::vector<CornerGraph::Id>& joined) {
  if (!graph.IsCorner(cell)) return graph.FindDirect(cell, joined);
  joined.assign({graph.IdOf(cell)});
  return {};
}

Trails::Id FindTrail(const CornerLabels& labels, CornerGraph::Id corner, uint32_t hub) {
  const auto& label = labels.distances[corner];
  return labels
      .trails[corner][std::ranges::lower_bound(label, hub, {}, &HubDistance::hub) - label.begin()];
}

}  // namespace

absl::StatusOr<CornerLabels> CornerLabels::Build(const CornerGraph& graph, const JumpTable& table,
                                                 Trails& trails, BuildContext& context) {
  constexpr double kSecondsPerWork = 1e-9;
  constexpr double kLeastSecondsPerCorner = 50e-6;
  constexpr double kSpareCapacity = 1.5;  // Of growing vectors, on average.
  constexpr size_t kMostTrailWords = size_t{1} << 30;

  HubChooser chooser(graph);
  const size_t scratch =
      chooser.bytes() +
      graph.size() * (context.workers.count() * PrunedFlood::kBytesPerCorner + 80);
  WAYFARER_TRY(context.CheckFits(scratch, graph.size() * kLeastSecondsPerCorner));
  std::vector<PrunedFlood> floods(context.workers.count(), PrunedFlood(graph));
  CornerLabels labels;
  const auto check = [&]() -> absl::Status {
    double work = 0;
    bool overflowed = trails.size() > kMostTrailWords;
    for (const PrunedFlood& flood : floods) {
      work += flood.work();
      overflowed |= flood.overflowed();
    }
    if (overflowed) return absl::ResourceExhaustedError("the map's paths are too long for labels");
    return context.CheckFits(scratch + kSpareCapacity * labels.bytes() + 2 * trails.bytes(),
                             work * kSecondsPerWork);
  };

  labels.distances.resize(graph.size());
  labels.trails.resize(graph.size());
  while (labels.corner_of_hub.size() < graph.size()) {
    for (const CornerGraph::Id corner :
         chooser.Next(labels.distances, absl::MakeSpan(floods), context)) {
      const uint32_t hub = labels.corner_of_hub.size();
      const auto tree = floods[0].Run(corner, labels.distances);
      WAYFARER_TRY(check());
      labels.corner_of_hub.push_back(corner);
      labels.first_trail.push_back(trails.size());
      const std::vector<Trails::Id> ids = trails.Add(tree, graph, table);
      for (size_t i = 0; i < tree.size(); ++i) {
        labels.distances[tree[i].corner].push_back({hub, tree[i].cost});
        labels.trails[tree[i].corner].push_back(ids[i]);
      }
      labels.entries += tree.size();
      labels.greatest_cost = std::max(labels.greatest_cost, tree.back().cost);
    }
    // Each round of hubs halves the paths that are left, and takes about as long as the others.
    context.progress = 0.5 * std::log(labels.corner_of_hub.size()) / std::log(graph.size() + 1);
  }
  labels.first_trail.push_back(trails.size());
  trails.ShrinkToFit();
  for (auto& label : labels.distances) label.shrink_to_fit();
  for (auto& label : labels.trails) label.shrink_to_fit();
  return labels;
}

size_t CornerLabels::bytes() const {
  return entries * (sizeof(HubDistance) + sizeof(Trails::Id)) +
         distances.size() * (2 * sizeof(GrowingLabels::value_type) + 2 * sizeof(uint32_t));
}

Box MergedLabel::Merge(const CornerGraph& graph, const CornerLabels& labels, Cell origin) {
  for (const uint32_t hub : hubs()) best_[hub] = kAbsent;
  if (best_.size() < graph.size()) {
    best_.resize(graph.size(), kAbsent);
    hubs_.resize(graph.size() + 1);
  }
  const Box direct = FindJoined(graph, origin, joined_);
  size_t count = 0;
  for (const CornerGraph::Id corner : joined_) {
    const uint64_t leg = uint64_t{Octile(origin, graph.cell(corner))} << 32 | corner;
    for (const auto [hub, cost] : labels.distances[corner]) {
      hubs_[count] = hub;
      count += best_[hub] == kAbsent;
      best_[hub] = std::min(best_[hub], leg + (uint64_t{cost} << 32));
    }
  }
  hub_count_ = count;
  return direct;
}

Trails::Id MergedLabel::TrailTo(const CornerLabels& labels, uint32_t hub) const {
  return FindTrail(labels, static_cast<CornerGraph::Id>(best_[hub]), hub);
}

Meeting MergedLabel::Meet(const CornerGraph& graph, const CornerLabels& labels, Cell other) {
  FindJoined(graph, other, joined_);
  Meeting meeting;
  CornerGraph::Id best_corner = 0;
  uint32_t best_hub = 0;
  for (const CornerGraph::Id corner : joined_) {
    uint64_t best = kAbsent;
    for (const auto [hub, cost] : labels.distances[corner]) {
      best = std::min(best, uint64_t{CostTo(hub) + cost} << 32 | hub);
    }
    const Cost cost = (best >> 32) + Octile(other, graph.cell(corner));
    if (best == kAbsent || cost >= meeting.cost) continue;
    meeting.cost = cost;
    best_corner = corner;
    best_hub = static_cast<uint32_t>(best);
  }
  if (meeting.cost == kNoPath) return meeting;
  meeting.from_origin = TrailTo(labels, best_hub);
  meeting.from_other = FindTrail(labels, best_corner, best_hub);
  return meeting;
}

}  // namespace wayfarer
