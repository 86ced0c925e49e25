#include <algorithm>
#include <array>
#include <cmath>

#include "clients/cpp/batches.h"
#include "tests/harness/paths.h"
#include "tests/soak/errands.h"

namespace wayfarer::soak {
namespace {

using test::kInfinity;
using test::PlainModel;
using test::PointOf;

// Queries that all begin at one cell, so that one flood of the model checks them.
struct Outing : MapVisit {
  Outing(Player& player, Holdings& holdings)
      : MapVisit(player, holdings), player(player), start(map.AnyCell(player.dice())) {}

  std::vector<Cell> AnyGoals(int most) const {
    std::vector<Cell> goals(player.dice().Between(1, most));
    for (Cell& goal : goals) goal = map.AnyCell(player.dice());
    return goals;
  }

  template <typename Request>
  Request RequestFromStart() const {
    auto request = NewRequest<Request>();
    *request.mutable_start() = PointOf(start);
    return request;
  }

  template <typename Request>
  Request BatchTo(const std::vector<Cell>& goals) const {
    auto request = NewRequest<Request>();
    v1::QueryGroup& group = *request.add_groups();
    *group.mutable_view() = view;
    for (const Cell goal : goals) test::AddQuery(start, goal, group);
    return request;
  }

  // Readies the model for the reply, if there is one.
  template <typename Request>
  std::optional<client::ResponseOf<Request>> Ask(const Request& request) {
    auto response = player.Ask(request, map.lasting());
    if (!response) return response;
    costs = model.emplace(ModelFor(*response)).CostsFrom(start);
    context = absl::StrCat(request.GetTypeName(), " on ", map.name(), " version ",
                           response->map_version(), " from ", start.x, ",", start.y, " {",
                           view.ShortDebugString(), "}: ");
    return response;
  }

  double CostTo(Cell goal) const { return costs[model->PlaceOf(goal)]; }

  void CheckPath(const v1::Path& path, Cell goal) const {
    const std::string fault = test::Fault(*model, path, start, goal, CostTo(goal));
    Require(fault.empty(), context, fault);
    player.Checked("paths");
  }

  // As the API gives it, with -1 for none.
  void CheckCost(double cost, Cell goal) const {
    Require(IsNear(cost == -1 ? kInfinity : cost, CostTo(goal)), context, "the cost to ", goal.x,
            ",", goal.y, " is ", CostTo(goal), ", not ", cost);
    player.Checked("costs");
  }

  void CheckRay(bool clear, Cell goal) const {
    Require(clear == model->Sees(start, goal), context, "wrong ray to ", goal.x, ",", goal.y);
    player.Checked("rays");
  }

  Player& player;
  const Cell start;
  std::optional<PlainModel> model;
  std::vector<double> costs;
  std::string context;
};

void FindPath(Outing& outing) {
  const Cell goal = outing.AnyGoals(1)[0];
  auto request = outing.RequestFromStart<v1::FindPathRequest>();
  *request.mutable_goal() = PointOf(goal);
  if (outing.player.dice().Chance(0.3)) request.mutable_options()->set_form(v1::PATH_FORM_CELLS);
  if (const auto response = outing.Ask(request)) outing.CheckPath(response->path(), goal);
}

// With these options, a path that is found leads between open cells, and is the shortest there.
void ApproachGoal(Outing& outing) {
  auto request = outing.RequestFromStart<v1::FindPathRequest>();
  *request.mutable_goal() = PointOf(outing.AnyGoals(1)[0]);
  request.mutable_options()->set_partial(true);
  request.mutable_options()->set_range(outing.player.dice().Below(4));
  auto response = outing.Ask(request);
  if (!response || !outing.model->Fits(outing.start)) return;
  v1::Path& path = *response->mutable_path();
  Require(!path.points().empty(), outing.context, "no partial path: ", path.ShortDebugString());
  path.set_outcome(v1::PATH_OUTCOME_FOUND);
  outing.CheckPath(path, test::CellOf(*path.points().rbegin()));
}

void BatchFindPaths(Outing& outing) {
  const std::vector<Cell> goals = outing.AnyGoals(outing.player.dice().Chance(0.1) ? 2000 : 50);
  const auto response = outing.Ask(outing.BatchTo<v1::BatchFindPathsRequest>(goals));
  if (!response) return;
  const std::vector<v1::Path> paths = client::Unpack(*response);
  for (size_t i = 0; i < goals.size(); i += 1 + i / 16) outing.CheckPath(paths.at(i), goals[i]);
}

void FindNearest(Outing& outing) {
  const std::vector<Cell> goals = outing.AnyGoals(20);
  auto request = outing.RequestFromStart<v1::FindNearestRequest>();
  for (const Cell goal : goals) *request.add_goals() = PointOf(goal);
  const auto response = outing.Ask(request);
  if (!response) return;
  const Cell nearest = std::ranges::min(goals, {}, [&](Cell goal) { return outing.CostTo(goal); });
  const Cell chosen = goals.at(response->goal_index());
  Require(IsNear(outing.CostTo(chosen), outing.CostTo(nearest)), outing.context, "not the nearest");
  outing.CheckPath(response->path(), chosen);
}

void ComputeCostMatrix(Outing& outing) {
  const std::vector<Cell> goals = outing.AnyGoals(30);
  auto request = outing.NewRequest<v1::ComputeCostMatrixRequest>();
  for (const Cell other : outing.AnyGoals(5)) *request.add_starts() = PointOf(other);
  *request.add_starts() = PointOf(outing.start);
  for (const Cell goal : goals) *request.add_goals() = PointOf(goal);
  const auto response = outing.Ask(request);
  if (!response) return;
  const size_t last_row = (request.starts_size() - 1) * goals.size();
  for (size_t i = 0; i < goals.size(); ++i) {
    outing.CheckCost(response->costs().at(last_row + i), goals[i]);
  }
}

void ComputeFlowField(Outing& outing) {
  auto request = outing.NewRequest<v1::ComputeFlowFieldRequest>();
  *request.add_goals() = PointOf(outing.start);
  request.set_outward(true);
  request.set_with_costs(true);
  const auto response = outing.Ask(request);
  if (!response) return;
  const v1::Rect& window = response->window();
  for (const Cell goal : outing.AnyGoals(100)) {
    const Cell at = goal - Cell{window.x(), window.y()};
    const bool inside = at.x >= 0 && at.y >= 0 && at.x < window.width() && at.y < window.height();
    outing.CheckCost(inside ? response->costs().at(at.y * window.width() + at.x) : -1, goal);
  }
}

void CastRays(Outing& outing) {
  std::vector<Cell> goals(outing.player.dice().Between(1, 40));
  for (Cell& goal : goals) goal = outing.start + outing.player.dice().CellIn(12, 12);
  auto request = outing.RequestFromStart<v1::CastRayRequest>();
  *request.mutable_goal() = PointOf(goals[0]);
  if (const auto response = outing.Ask(request)) outing.CheckRay(response->clear(), goals[0]);
  const auto batch = outing.Ask(outing.BatchTo<v1::BatchCastRaysRequest>(goals));
  for (size_t i = 0; batch && i < goals.size(); ++i) {
    outing.CheckRay(batch->clear().at(i), goals[i]);
  }
}

void PickRandomPoints(Outing& outing) {
  constexpr int kCount = 10;
  constexpr int kRadius = 9;
  auto request = outing.RequestFromStart<v1::PickRandomPointsRequest>();
  request.set_radius(kRadius);
  request.set_count(kCount);
  request.set_seed(outing.player.dice().Below(1000));
  const auto response = outing.Ask(request);
  if (!response) return;
  Require(response->points_size() == (outing.model->Fits(outing.start) ? kCount : 0),
          outing.context, response->points_size(), " points");
  for (const v1::Point& point : response->points()) {
    const Cell cell = test::CellOf(point);
    Require(SquaredDistance(cell, outing.start) <= kRadius * kRadius &&
                outing.model->Inside(cell) && outing.CostTo(cell) < kInfinity,
            outing.context, "out of reach: ", point.ShortDebugString());
  }
  outing.player.Checked("points", response->points_size());
}

}  // namespace

bool IsNear(double cost, double expected) {
  return cost == expected || std::abs(cost - expected) <= 1e-5 * std::min(cost, expected) + 1e-9;
}

void AskForPaths(Player& player, Holdings& holdings) {
  constexpr std::array kKinds = {
      FindPath,    FindPath,          ApproachGoal,     BatchFindPaths, BatchFindPaths,
      FindNearest, ComputeCostMatrix, ComputeFlowField, CastRays,       PickRandomPoints};
  Outing outing(player, holdings);
  kKinds[player.dice().Below(kKinds.size())](outing);
}

}  // namespace wayfarer::soak
