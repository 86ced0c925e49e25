// The survey's rows for PathService.

#include "absl/strings/str_format.h"
#include "core/grid/nearby.h"
#include "core/grid/sight.h"
#include "core/path/cost_matrix.h"
#include "core/path/navigator.h"
#include "tests/bench/survey/survey.h"

namespace wayfarer::bench {
namespace {

constexpr size_t kRequestsInTurn = 64;
constexpr size_t kQueriesInTurn = 1 << 16;

using Points = google::protobuf::RepeatedPtrField<v1::Point>;

Navigator& SharedNavigator() {
  static Navigator navigator;
  return navigator;
}

void SetPoint(Cell cell, v1::Point& point) {
  point.set_x(cell.x);
  point.set_y(cell.y);
}

// What a trial asks about: in each turn, the next `count` queries between connected cells.
class Asker {
 public:
  Asker(const Arena& arena, size_t count, const ViewSpec& spec = {})
      : map_(arena.name), view_(arena.indexed.View(spec)), count_(count) {
    while (queries_.size() < std::max(kQueriesInTurn, count)) {
      queries_.push_back({arena.AnyCell(), arena.AnyCell()});
      starts_.push_back(queries_.back().start);
      goals_.push_back(queries_.back().goal);
    }
  }

  const IndexedView& view() const { return view_; }
  absl::Span<const Query> queries(size_t turn) const { return Part(queries_, turn); }
  absl::Span<const Cell> starts(size_t turn) const { return Part(starts_, turn); }
  absl::Span<const Cell> goals(size_t turn) const { return Part(goals_, turn); }

  // Sets those of the fields `start`, `goal`, `starts`, `goals` and `groups` that a Request has.
  template <typename Request>
  Calls CallsLike(Request model) const {
    model.set_map(map_);
    std::vector<Request> requests(kRequestsInTurn, model);
    for (size_t turn = 0; turn < requests.size(); ++turn) {
      Request& request = requests[turn];
      if constexpr (requires { request.start(); }) {
        SetPoint(starts(turn)[0], *request.mutable_start());
      }
      if constexpr (requires { request.goal(); }) SetPoint(goals(turn)[0], *request.mutable_goal());
      if constexpr (requires { request.starts(); }) Set(starts(turn), *request.mutable_starts());
      if constexpr (requires { request.goals(); }) Set(goals(turn), *request.mutable_goals());
      if constexpr (requires { request.groups(); }) Set(queries(turn), *request.add_groups());
    }
    return Calls(std::move(requests));
  }

  // The command, the map, and then the first turn's cells as X,Y.
  test::Words Command(const std::string& name, size_t starts, size_t goals) const {
    test::Words words = {name, map_};
    for (size_t i = 0; i < starts; ++i) words.push_back(PointText(starts_[i]));
    for (size_t i = 0; i < goals; ++i) words.push_back(PointText(goals_[i]));
    return words;
  }

 private:
  template <typename T>
  absl::Span<const T> Part(const std::vector<T>& all, size_t turn) const {
    return {&all[turn % (all.size() / count_) * count_], count_};
  }

  static void Set(absl::Span<const Cell> cells, Points& points) {
    for (const Cell cell : cells) SetPoint(cell, *points.Add());
  }

  static void Set(absl::Span<const Query> queries, v1::QueryGroup& group) {
    for (const auto& [start, goal] : queries) {
      for (const int number : {start.x, start.y, goal.x, goal.y}) group.add_ends(number);
    }
  }

  std::string map_;
  IndexedView view_;
  size_t count_;
  std::vector<Query> queries_;
  std::vector<Cell> starts_;
  std::vector<Cell> goals_;
};

Trial PathTrial(const Arena& arena, int blocks) {
  ViewSpec spec;
  v1::FindPathRequest model;
  test::Words options;
  for (int i = 0; i < blocks; ++i) {
    const Cell corner = arena.AnyCell();
    spec.blocked.push_back(Rect::At(corner, 3, 3));
    v1::Rect& rect = *model.mutable_view()->add_blocked();
    rect.set_x(corner.x);
    rect.set_y(corner.y);
    rect.set_width(3);
    rect.set_height(3);
    options.push_back("--block=" + PointText(corner) + ",3,3");
  }
  const Asker ask(arena, 1, spec);
  Trial trial = {CellsText(arena.indexed.map().width()),
                 [ask](size_t turn) { SharedNavigator().Find(ask.view(), ask.queries(turn)[0]); },
                 ask.CallsLike(model), ask.Command("path", 1, 1)};
  trial.command.insert(trial.command.end(), options.begin(), options.end());
  return trial;
}

Trial PathBatchTrial(const Survey& survey, const Arena& arena, int count) {
  const Asker ask(arena, count);
  std::string scenario = "version 1\n";
  for (const auto& [start, goal] : ask.queries(0)) {
    absl::StrAppendFormat(&scenario, "0\tm\t0\t0\t%d\t%d\t%d\t%d\t0\n", start.x, start.y, goal.x,
                          goal.y);
  }
  return {absl::StrCat(count, " paths"),
          [ask](size_t turn) {
            SharedNavigator().FindEach(ask.view(), ask.queries(turn), {},
                                       [](const Route&) { return true; });
          },
          ask.CallsLike(v1::BatchFindPathsRequest()),
          {"path", arena.name, "--json", "--scen", survey.File(scenario)}};
}

Trial NearestTrial(const Arena& arena, int goals) {
  const Asker ask(arena, goals);
  return {absl::StrCat(goals, " goals"),
          [ask](size_t turn) {
            size_t chosen = 0;
            SharedNavigator().FindNearest(ask.view(), ask.starts(turn)[0], ask.goals(turn), {},
                                          chosen);
          },
          ask.CallsLike(v1::FindNearestRequest()), ask.Command("nearest", 1, goals)};
}

Trial MatrixTrial(const Arena& arena, int side) {
  const Asker ask(arena, side);
  return {absl::StrCat(side, " x ", side, " costs"),
          [ask, costs = std::vector<double>(side * side)](size_t turn) mutable {
            ComputeCostMatrix(ask.view(), ask.starts(turn), ask.goals(turn),
                              SharedNavigator().finder(), absl::MakeSpan(costs));
          },
          ask.CallsLike(v1::ComputeCostMatrixRequest()), ask.Command("matrix", side, 0)};
}

Trial FlowTrial(const Arena& arena) {
  const Asker ask(arena, 1);
  return {CellsText(arena.indexed.map().width()),
          [ask](size_t turn) {
            const IndexedView& view = ask.view();
            PathFinder& finder = SharedNavigator().finder();
            finder.flood().Run(
                {view.map(), view.ground(), view.stored(), ask.goals(turn), Heading::kInward},
                finder.budget());
          },
          ask.CallsLike(v1::ComputeFlowFieldRequest()), ask.Command("flow", 0, 1)};
}

template <typename Request>
Trial RayTrial(const Arena& arena, int count) {
  const Asker ask(arena, count);
  return {count == 1 ? CellsText(arena.indexed.map().width()) : absl::StrCat(count, " rays"),
          [ask](size_t turn) {
            for (const auto& [start, goal] : ask.queries(turn)) {
              CastRay(ask.view().stored(), DiagonalRule::kStrict, 1, start, goal);
            }
          },
          ask.CallsLike(Request()), count == 1 ? ask.Command("ray", 1, 1) : test::Words()};
}

Trial RandomPointsTrial(const Arena& arena, int count) {
  constexpr int kRadius = 20;
  const Asker ask(arena, 1);
  v1::PickRandomPointsRequest model;
  model.set_radius(kRadius);
  model.set_count(count);
  Trial trial = {absl::StrCat(count, " points"),
                 [ask, count](size_t turn) {
                   const Cell start = ask.starts(turn)[0];
                   const Reach& reach =
                       SharedNavigator().finder().cells().ReachFrom(ask.view(), start);
                   const auto reachable = [&](Cell cell) { return reach.Includes(cell); };
                   PickCells(ask.view().stored(), start, kRadius, reachable, turn, count);
                 },
                 ask.CallsLike(model), ask.Command("random", 1, 0)};
  trial.command.push_back(absl::StrCat("--radius=", kRadius));
  trial.command.push_back(absl::StrCat("--count=", count));
  return trial;
}

}  // namespace

void SurveyPaths(Survey& survey) {
  constexpr Sizes kBatches = {16, 256, 2560};
  const auto usual = [&]() -> const Arena& { return survey.ArenaOf(kMapSides[1]); };
  survey.Add("FindPath, `path`", kMapSides,
             [&](int side) { return PathTrial(survey.ArenaOf(side), 0); });
  survey.Add("FindPath with 20 blocks", kMapSides,
             [&](int side) { return PathTrial(survey.ArenaOf(side), 20); });
  survey.Add("BatchFindPaths, `path --scen`", kBatches,
             [&](int count) { return PathBatchTrial(survey, usual(), count); });
  survey.Add("FindNearest, `nearest`", {4, 100, 1000},
             [&](int goals) { return NearestTrial(usual(), goals); });
  survey.Add("ComputeCostMatrix, `matrix`", {4, 100, 316},
             [&](int side) { return MatrixTrial(usual(), side); });
  survey.Add("ComputeFlowField, `flow`", kMapSides,
             [&](int side) { return FlowTrial(survey.ArenaOf(side)); });
  survey.Add("CastRay, `ray`", kMapSides,
             [&](int side) { return RayTrial<v1::CastRayRequest>(survey.ArenaOf(side), 1); });
  survey.Add("BatchCastRays", kBatches,
             [&](int count) { return RayTrial<v1::BatchCastRaysRequest>(usual(), count); });
  survey.Add("PickRandomPoints, `random`", {2, 100, 1000},
             [&](int count) { return RandomPointsTrial(usual(), count); });
}

}  // namespace wayfarer::bench
