#include "core/path/goal_bounds.h"

#include <algorithm>
#include <numeric>
#include <optional>
#include <utility>

#include "core/path/bounds_flood.h"
#include "core/status.h"

namespace wayfarer {
namespace {

using CornerId = CornerGraph::Id;

struct BoundedLeg {
  Cell to;
  Direction departure;
  Direction arrival;
  int diagonals;
  Box bounds;
};

struct BoundedCorner {
  std::vector<BoundedLeg> legs;
  std::array<Box, 4> direct;  // By straight direction of arrival.
};

// Where a path may go on from a corner, for each straight direction of arrival; none where such an
// arrival makes no jump point.
std::array<DirectionSet, 4> SuccessorsByArrival(const JumpTable& table, Cell corner) {
  std::array<DirectionSet, 4> by_arrival{};
  for (const Direction arrival : kStraights) {
    const DirectionSet successors = table.Successors(corner, arrival);
    const bool can_arrive = table.At(corner)[Turned(arrival, 4)] != 0;
    if (can_arrive && successors != Only(arrival)) by_arrival[arrival / 2] = successors;
  }
  return by_arrival;
}

// All legs from a corner, those with the most diagonal steps first.
std::vector<BoundedLeg> LegsFrom(const JumpTable& table, Cell corner) {
  std::vector<BoundedLeg> legs;
  table.ForEachLanding(corner, kEveryDirection, [&](Cell to, Direction arrival) {
    const int diagonals = std::abs(TurnOfLeg(corner, to).x - corner.x);
    legs.push_back({to, DirectionOf(to - corner), arrival, diagonals, Box()});
  });
  std::ranges::stable_sort(legs, std::greater(), &BoundedLeg::diagonals);
  return legs;
}

std::array<Box, 4> DirectBounds(const JumpTable& table, Cell corner) {
  std::array<Box, 4> boxes;
  std::ranges::transform(SuccessorsByArrival(table, corner), boxes.begin(),
                         [&](DirectionSet onward) { return table.ReachOfLegs(corner, onward); });
  return boxes;
}

// Orders corners so that each run of `group` lies close together, by halving along the longer side.
void GroupNeighbours(const CornerGraph& graph, absl::Span<CornerId> corners, size_t group) {
  if (corners.size() <= group) return;
  Box box;
  for (const CornerId corner : corners) box.Add(Box(graph.cell(corner)));
  const bool by_x = box.rect().width() > box.rect().height();
  const size_t half = (corners.size() / 2 + group - 1) / group * group;
  std::ranges::nth_element(corners, corners.begin() + half, {}, [&](CornerId corner) {
    return by_x ? graph.cell(corner).x : graph.cell(corner).y;
  });
  GroupNeighbours(graph, corners.first(half), group);
  GroupNeighbours(graph, corners.subspan(half), group);
}

// Leg i has label i + 1. Label 0 marks the legs that no arriving path goes on with: it wins ties,
// which keeps their goals out of the boxes that searches do look at.
FloodSource SourceAt(const JumpTable& table, const CornerGraph& graph, CornerId corner,
                     absl::Span<const BoundedLeg> legs) {
  DirectionSet onward = 0;
  for (const DirectionSet some : SuccessorsByArrival(table, graph.cell(corner))) onward |= some;
  FloodSource source{.corner = corner, .bounds = std::vector<Box>(legs.size() + 1)};
  for (uint32_t i = 0; i < legs.size(); ++i) {
    source.seeds.push_back({graph.IdOf(legs[i].to), Octile(graph.cell(corner), legs[i].to),
                            (onward & Only(legs[i].departure)) != 0 ? i + 1 : 0});
  }
  return source;
}

absl::Status CheckFloodsFit(const BitGrid& open, const CornerGraph& graph, size_t lanes,
                            const BuildContext& context) {
  constexpr double kSecondsPerCell = 5e-9;
  constexpr double kSecondsPerEdge = 5e-9;
  const double cells = open.Count();
  const double per_thread = (cells + graph.size()) * FloodMemory::kBytesPerValue;
  return context.CheckFits(
      cells * sizeof(FloodPlan::Site) + 3.0 * graph.edge_count() * sizeof(BoundedLeg) +
          per_thread * context.workers.count(),
      (cells * kSecondsPerCell + graph.edge_count() * kSecondsPerEdge) * graph.size() / lanes);
}

absl::StatusOr<std::vector<BoundedCorner>> BoundCorners(const BitGrid& open, const JumpTable& table,
                                                        const CornerGraph& graph,
                                                        BuildContext& context) {
  std::vector<BoundedCorner> corners;
  if (graph.size() == 0) return corners;
  WAYFARER_TRY(CheckFloodsFit(open, graph, 16, context));
  size_t most_legs = 0;
  for (CornerId corner = 0; corner < graph.size(); ++corner) {
    size_t count = 0;
    table.ForEachLanding(graph.cell(corner), kEveryDirection, [&](Cell, Direction) { ++count; });
    most_legs = std::max(most_legs, count);
  }
  const FloodPlan plan(open, graph, most_legs + 1, context);
  const size_t lanes = plan.lanes();
  WAYFARER_TRY(CheckFloodsFit(open, graph, lanes, context));

  std::vector<CornerId> order(graph.size());
  std::iota(order.begin(), order.end(), 0);
  GroupNeighbours(graph, absl::MakeSpan(order), lanes);
  corners.resize(graph.size());
  const size_t groups = (order.size() + lanes - 1) / lanes;
  std::vector<std::optional<FloodMemory>> memories(context.workers.count());
  context.workers.ForEach(groups, [&](size_t group, int worker) {
    if (context.cancelled) return;
    std::vector<FloodSource> sources;
    for (const CornerId corner : absl::MakeSpan(order).subspan(group * lanes, lanes)) {
      corners[corner] = {LegsFrom(table, graph.cell(corner)),
                         DirectBounds(table, graph.cell(corner))};
      sources.push_back(SourceAt(table, graph, corner, corners[corner].legs));
    }
    if (!memories[worker]) memories[worker].emplace(plan);
    Flood(plan, absl::MakeSpan(sources), *memories[worker]);
    for (const FloodSource& source : sources) {
      std::vector<BoundedLeg>& own = corners[source.corner].legs;
      for (size_t i = 0; i < own.size(); ++i) own[i].bounds = source.bounds[i + 1];
      std::erase_if(own, [](const BoundedLeg& leg) { return leg.bounds.empty(); });
    }
    context.progress += 1.0 / groups;
  });
  WAYFARER_TRY(context.CheckRunning());
  return corners;
}

}  // namespace

absl::StatusOr<GoalBounds> GoalBounds::Build(const BitGrid& open, const JumpTable& table,
                                             std::shared_ptr<const CornerGraph> graph,
                                             BuildContext& context) {
  WAYFARER_ASSIGN(const auto corners, BoundCorners(open, table, *graph, context));

  GoalBounds bounds;
  std::vector<Leg>& records = bounds.records_;
  bounds.node_at_.resize(4 * graph->size());
  std::vector<uint32_t> leg_records;  // Their `to` is a place in node_at_ until all nodes exist.
  for (CornerId corner = 0; corner < graph->size(); ++corner) {
    const Cell cell = graph->cell(corner);
    const auto by_arrival = SuccessorsByArrival(table, cell);
    for (int arrival = 0; arrival < 4; ++arrival) {
      if (by_arrival[arrival] == 0) continue;
      const NodeId node = bounds.node_at_[4 * corner + arrival] = records.size();
      const Box direct = corners[corner].direct[arrival];
      records.push_back({direct, Packed(cell), 0});
      records.push_back({direct, 0, 0});
      for (const BoundedLeg& leg : corners[corner].legs) {
        if ((by_arrival[arrival] & Only(leg.departure)) == 0) continue;
        leg_records.push_back(records.size());
        records.push_back(
            {leg.bounds, 4 * graph->IdOf(leg.to) + leg.arrival / 2, Octile(cell, leg.to)});
        records[node].bounds.Add(leg.bounds);
        ++records[node].cost;
      }
    }
  }
  for (const uint32_t leg : leg_records) records[leg].to = bounds.node_at_[records[leg].to];
  records.shrink_to_fit();
  bounds.graph_ = std::move(graph);
  return bounds;
}

}  // namespace wayfarer
