#include "server/rpc/path_queries.h"

#include "absl/cleanup/cleanup.h"
#include "core/grid/nearby.h"
#include "core/grid/sight.h"
#include "core/path/cost_matrix.h"
#include "server/convert/flow_fields.h"
#include "server/convert/paths.h"
#include "server/rpc/pinned_view.h"

namespace wayfarer::server {
namespace {

constexpr int64_t kMostMatrixCosts = 4'000'000;
constexpr int64_t kMostFieldCells = 4096 * 4096;

// Calls answer(view, queries) for each group of a batch, and returns the version that it pinned.
template <typename Batch, typename AnswerGroup>
absl::StatusOr<Version> ForEachGroup(const MapCatalog& maps, const Batch& batch, Call& call,
                                     AnswerGroup answer) {
  WAYFARER_TRY(CheckGroups(batch.groups()));
  WAYFARER_ASSIGN(const MapCatalog::Pinned map, maps.Get(batch.map(), batch.min_map_version()));
  for (int g = 0; g < batch.groups_size(); ++g) {
    const auto at = PinnedView::Of(map, batch.groups(g).view(), batch.units(), call);
    if (!at.ok()) return Within(absl::StrFormat("groups[%d]", g), at.status());
    WAYFARER_TRY(answer(*at, QueriesFromProto(batch.groups(g), at->measure)));
  }
  return map->version;
}

// For queries that have no use for half an answer.
absl::Status CheckFinished(Call& call, const Budget& budget) {
  WAYFARER_TRY(call.Check(budget));
  if (!budget.spent()) return absl::OkStatus();
  return absl::ResourceExhaustedError(absl::StrFormat(
      "the call needs more than its limit of %d search steps, or more memory; split it",
      Call::kMostSteps));
}

Ray Cast(const IndexedView& view, Query query, Navigator& navigator) {
  const Ray ray = CastRay(navigator.finder().cells().Open(view), view.map().diagonal(),
                          view.agent_size(), query.start, query.goal);
  navigator.budget().Spend(1 + Octile(query.start, ray.stop) / kStraightCost / 32);
  return ray;
}

template <typename Request>
absl::StatusOr<Query> QueryOf(const Request& request, const Measure& measure) {
  WAYFARER_ASSIGN(const Cell start, measure.ToCell("start", request.start()));
  WAYFARER_ASSIGN(const Cell goal, measure.ToCell("goal", request.goal()));
  return Query{start, goal};
}

}  // namespace

absl::Status Answer(const MapCatalog& maps, const v1::FindPathRequest& request, Call& call,
                    v1::FindPathResponse& response) {
  WAYFARER_ASSIGN(const PinnedView at, PinnedView::Of(maps, request, call));
  WAYFARER_ASSIGN(const Query query, QueryOf(request, at.measure));
  WAYFARER_ASSIGN(const RouteOptions options,
                  RouteOptionsFromProto(request.options(), at.view.map(), at.measure));
  Navigator& navigator = NavigatorFor(call);
  const Route route = navigator.Find(at.view, query, options);
  WAYFARER_TRY(call.Check(navigator.budget()));
  response.set_map_version(at.map->version);
  return RouteToProto(route, at.measure, *response.mutable_path());
}

absl::Status Answer(const MapCatalog& maps, const v1::BatchFindPathsRequest& request, Call& call,
                    v1::BatchFindPathsResponse& response) {
  Navigator& navigator = NavigatorFor(call);
  const auto answer = [&](const PinnedView& at, absl::Span<const Query> queries) {
    WAYFARER_ASSIGN(const RouteOptions options,
                    RouteOptionsFromProto(request.options(), at.view.map(), at.measure));
    absl::Status status;
    navigator.FindEach(at.view, queries, options, [&](const Route& route) {
      status = AppendRoute(route, at.measure, response);
      return status.ok();
    });
    WAYFARER_TRY(status);
    return call.Check(navigator.budget());
  };
  WAYFARER_ASSIGN(const Version version, ForEachGroup(maps, request, call, answer));
  response.set_map_version(version);
  return absl::OkStatus();
}

absl::Status Answer(const MapCatalog& maps, const v1::FindNearestRequest& request, Call& call,
                    v1::FindNearestResponse& response) {
  WAYFARER_ASSIGN(const PinnedView at, PinnedView::Of(maps, request, call));
  WAYFARER_ASSIGN(const Cell start, at.measure.ToCell("start", request.start()));
  WAYFARER_ASSIGN(const auto goals, CellsFromProto("goals", request.goals(), at.measure));
  WAYFARER_ASSIGN(const RouteOptions options,
                  RouteOptionsFromProto(request.options(), at.view.map(), at.measure));
  if (options.partial || options.range > 0) {
    return Invalid("options.%s: needs a single goal; use FindPath",
                   options.partial ? "partial" : "range");
  }
  Navigator& navigator = NavigatorFor(call);
  size_t chosen = 0;
  const Route route = navigator.FindNearest(at.view, start, goals, options, chosen);
  WAYFARER_TRY(call.Check(navigator.budget()));
  if (route.has_path()) response.set_goal_index(chosen);
  response.set_map_version(at.map->version);
  return RouteToProto(route, at.measure, *response.mutable_path());
}

absl::Status Answer(const MapCatalog& maps, const v1::ComputeCostMatrixRequest& request, Call& call,
                    v1::ComputeCostMatrixResponse& response) {
  WAYFARER_ASSIGN(const PinnedView at, PinnedView::Of(maps, request, call));
  WAYFARER_ASSIGN(const auto starts, CellsFromProto("starts", request.starts(), at.measure));
  WAYFARER_ASSIGN(const auto goals, CellsFromProto("goals", request.goals(), at.measure));
  const int64_t count = starts.size() * goals.size();
  WAYFARER_TRY(CheckCount("starts times goals", count, 1, kMostMatrixCosts));
  if (call.quick() && (count > call.steps() || !at.view.index().labels)) return call.Defer();
  const absl::Span<double> costs(Grow(*response.mutable_costs(), count), count);
  PathFinder& finder = NavigatorFor(call).finder();
  ComputeCostMatrix(at.view, starts, goals, finder, costs);
  for (double& cost : costs) cost = cost == kNoCost ? kNoCost : at.measure.FromCells(cost);
  response.set_map_version(at.map->version);
  return CheckFinished(call, finder.budget());
}

absl::Status Answer(const MapCatalog& maps, const v1::ComputeFlowFieldRequest& request, Call& call,
                    v1::ComputeFlowFieldResponse& response) {
  WAYFARER_ASSIGN(const PinnedView at, PinnedView::Of(maps, request, call));
  WAYFARER_ASSIGN(std::vector<Cell> goals, CellsFromProto("goals", request.goals(), at.measure));
  PathFinder& finder = NavigatorFor(call).finder();
  std::erase_if(goals, [&](Cell goal) { return !at.view.Open(goal); });
  const Ground& ground = at.view.ground();
  CostFlood::Request flow{at.view.map(), ground, finder.cells().Open(at.view), goals,
                          request.outward() ? Heading::kOutward : Heading::kInward};
  if (request.has_max_cost()) {
    WAYFARER_ASSIGN(const double max_cost, at.measure.ToCells("max_cost", request.max_cost()));
    flow.limit = std::min(flow.limit, ground.costs().AtMost(max_cost));
  }
  const Rect window = CostFlood::WindowOf(flow);
  if (int64_t{window.width()} * window.height() > kMostFieldCells) {
    return Invalid(
        "the field would cover %d x %d cells; the limit is %d in all. Set a lower max_cost",
        window.width(), window.height(), kMostFieldCells);
  }
  constexpr size_t kBytesOfACell = 24;  // In the flood and in the reply.
  WAYFARER_TRY(call.Reserve(kBytesOfACell * window.width() * window.height(), "the flow field"));
  CostFlood& flood = finder.flood();
  const absl::Cleanup trim = [&] { flood.Trim(); };
  flood.Run(flow, finder.budget());
  WAYFARER_TRY(CheckFinished(call, finder.budget()));
  FlowFieldToProto(flood, response);
  if (request.with_costs()) FlowCostsToProto(flood, ground.costs(), at.measure, response);
  response.set_map_version(at.map->version);
  return absl::OkStatus();
}

absl::Status Answer(const MapCatalog& maps, const v1::CastRayRequest& request, Call& call,
                    v1::CastRayResponse& response) {
  WAYFARER_ASSIGN(const PinnedView at, PinnedView::Of(maps, request, call));
  WAYFARER_ASSIGN(const Query query, QueryOf(request, at.measure));
  const Ray ray = Cast(at.view, query, NavigatorFor(call));
  response.set_clear(ray.clear);
  if (!ray.clear) at.measure.FromCell(ray.hit, *response.mutable_hit());
  at.measure.FromCell(ray.stop, *response.mutable_stop());
  response.set_map_version(at.map->version);
  return absl::OkStatus();
}

absl::Status Answer(const MapCatalog& maps, const v1::BatchCastRaysRequest& request, Call& call,
                    v1::BatchCastRaysResponse& response) {
  Navigator& navigator = NavigatorFor(call);
  const auto answer = [&](const PinnedView& at, absl::Span<const Query> queries) {
    for (const Query& query : queries) {
      const Ray ray = Cast(at.view, query, navigator);
      WAYFARER_TRY(CheckFinished(call, navigator.budget()));
      response.add_clear(ray.clear);
      AppendPoints({ray.hit}, at.measure, *response.mutable_hits());
      AppendPoints({ray.stop}, at.measure, *response.mutable_stops());
    }
    return absl::OkStatus();
  };
  WAYFARER_ASSIGN(const Version version, ForEachGroup(maps, request, call, answer));
  response.set_map_version(version);
  return absl::OkStatus();
}

absl::Status Answer(const MapCatalog& maps, const v1::PickRandomPointsRequest& request, Call& call,
                    v1::PickRandomPointsResponse& response) {
  WAYFARER_ASSIGN(const PinnedView at, PinnedView::Of(maps, request, call));
  WAYFARER_ASSIGN(const Cell start, at.measure.ToCell("start", request.start()));
  WAYFARER_ASSIGN(const double radius, at.measure.ToCells("radius", request.radius()));
  const int count = request.has_count() ? request.count() : 1;
  WAYFARER_TRY(CheckCount("count", count, 0, kMostQueries));
  // A step for each point, and about as much for each word of the map's bits within the radius.
  const bool is_long = count + radius * radius / 16 > call.steps() || !at.view.closed().empty();
  if (call.quick() && is_long) return call.Defer();
  response.set_map_version(at.map->version);
  if (!at.view.Open(start)) {
    response.set_outcome(at.view.stored().Contains(start) ? v1::PATH_OUTCOME_START_BLOCKED
                                                          : v1::PATH_OUTCOME_OUT_OF_BOUNDS);
    return absl::OkStatus();
  }
  ViewCells& cells = NavigatorFor(call).finder().cells();
  const BitGrid& open = cells.Open(at.view);
  const Reach& reach = cells.ReachFrom(at.view, start);
  const auto reachable = [&](Cell cell) { return reach.Includes(cell); };
  for (const Cell cell : PickCells(open, start, radius, reachable, request.seed(), count)) {
    at.measure.FromCell(cell, *response.add_points());
  }
  response.set_outcome(v1::PATH_OUTCOME_FOUND);
  return absl::OkStatus();
}

}  // namespace wayfarer::server
