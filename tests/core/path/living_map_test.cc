// Seeded mixes of doors, blocks, sizes, terrain, links and diagonal rules, at every stage of
// indexing.

#include "tests/support/living_map.h"

#include "core/path/cost_flood.h"
#include "core/path/cost_matrix.h"
#include "core/path/navigator.h"
#include "tests/core/path/agreement.h"

namespace wayfarer::test {
namespace {

struct Trial {
  const IndexedView& view;
  const PlainModel& model;
  Navigator& navigator;
  LivingMap& living;
  Dice& dice;
  Cell start;
  const std::vector<double>& costs;  // From the start.

  double CostTo(Cell cell) const {
    return model.Fits(cell) ? costs[model.PlaceOf(cell)] : kInfinity;
  }

  std::vector<Cell> Cells() const {
    std::vector<Cell> cells;
    for (size_t place = 0; place < costs.size(); ++place) {
      cells.push_back(
          {static_cast<int>(place % model.width()), static_cast<int>(place / model.width())});
    }
    return cells;
  }

  // The least cost to any cell that is `wanted`.
  double Cheapest(absl::FunctionRef<bool(Cell)> wanted) const {
    double least = kInfinity;
    for (const Cell cell : Cells()) least = wanted(cell) ? std::min(least, CostTo(cell)) : least;
    return least;
  }

  // The squared distance from `target` to the nearest cell that `counts`.
  int64_t Nearest(Cell target, absl::FunctionRef<bool(Cell)> counts) const {
    int64_t least = INT64_MAX;
    for (const Cell cell : Cells()) {
      least = counts(cell) ? std::min(least, SquaredDistance(cell, target)) : least;
    }
    return least;
  }

  // Expects a legal shortest path to wherever it ends, at that cost, or none if that is infinite.
  void Expect(Route route, double cost) const {
    ASSERT_EQ(route.has_path(), cost < kInfinity);
    if (!route.has_path()) return;
    EXPECT_PRED2(Close, route.cost, cost);
    route.outcome = PathOutcome::kFound;
    EXPECT_TRUE(Agrees(model, costs, start, route.points.back(), route));
  }
};

void ForEachTrial(int maps, void (*check)(const Trial&)) {
  Navigator navigator;
  for (int seed = 0; seed < maps && !testing::Test::HasFailure(); ++seed) {
    SCOPED_TRACE(testing::Message() << "seed " << seed);
    Dice dice(seed);
    LivingMap living(dice, seed % 2 == 0);
    const Map map =
        Map::Create(living.spec()).value().Edited({living.NextEdit(), living.NextEdit()}).value();
    for (const IndexedMap& stage : EveryStage(map)) {
      const IndexedView view = stage.View(living.NextView());
      for (int starts = 0; starts < 3; ++starts) {
        const Cell start = living.AnyCell();
        if (living.model().Fits(start)) {
          check({view, living.model(), navigator, living, dice, start,
                 living.model().CostsFrom(start)});
        }
      }
    }
  }
}

TEST(LivingMaps, PathsAgreeWithDijkstra) {
  ForEachTrial(500, [](const Trial& trial) {
    for (const Cell goal : trial.Cells()) {
      if (!trial.view.index().jumps && trial.dice.Chance(0.9)) continue;
      ASSERT_TRUE(Agrees(trial.model, trial.costs, trial.start, goal,
                         trial.navigator.Find(trial.view, {trial.start, goal})));
    }
  });
}

TEST(LivingMaps, NearestGoalIsTheCheapest) {
  ForEachTrial(200, [](const Trial& trial) {
    std::vector<Cell> goals(trial.dice.Between(1, 40));
    for (Cell& goal : goals) goal = trial.living.AnyCell() - Cell{1, 0};
    size_t chosen = 0;
    const Route route = trial.navigator.FindNearest(trial.view, trial.start, goals, {}, chosen);
    trial.Expect(route,
                 trial.Cheapest([&](Cell cell) { return std::ranges::count(goals, cell) > 0; }));
    EXPECT_TRUE(!route.has_path() || route.points.back() == goals[chosen]);
  });
}

TEST(LivingMaps, NearestPassesOverALoneGoalOutsideTheMap) {
  const IndexedMap map = IndexedMap::Build(test::MapOf({".."}));
  size_t chosen = 0;
  EXPECT_EQ(Navigator().FindNearest(map.View(), {0, 0}, {{5, 0}}, {}, chosen).outcome,
            PathOutcome::kGoalBlocked);
}

TEST(LivingMaps, RangeEndsAtTheCheapestCellWithinIt) {
  ForEachTrial(200, [](const Trial& trial) {
    const Cell goal = trial.living.AnyCell() - Cell{2, 2};
    const double range = trial.dice.Between(1, 12) / 2.0;
    const auto within = [&](Cell cell) { return SquaredDistance(cell, goal) <= range * range; };
    const Route route = trial.navigator.Find(trial.view, {trial.start, goal}, {.range = range});
    trial.Expect(route, trial.Cheapest(within));
    if (!route.has_path()) return;
    EXPECT_TRUE(within(route.points.back()));
    EXPECT_EQ(route.adjustments, route.points.back() == goal ? 0 : kWithinRange);
  });
}

TEST(LivingMaps, SnappedAndPartialPathsEndAsNearAsTheyCan) {
  ForEachTrial(200, [](const Trial& trial) {
    const Cell goal = trial.living.AnyCell() - Cell{2, 2};
    const auto cheapest_at = [&](int64_t distance) {
      return trial.Cheapest([&](Cell cell) { return SquaredDistance(cell, goal) == distance; });
    };
    const int64_t to_open = trial.Nearest(goal, [&](Cell cell) { return trial.model.Fits(cell); });
    const Route snapped = trial.navigator.Find(trial.view, {trial.start, goal}, {.snap = true});
    trial.Expect(snapped, cheapest_at(to_open));
    EXPECT_EQ(snapped.adjustments, snapped.has_path() && to_open > 0 ? kGoalSnapped : 0);

    const int64_t to_reachable =
        trial.Nearest(goal, [&](Cell cell) { return trial.CostTo(cell) < kInfinity; });
    const Route partial = trial.navigator.Find(trial.view, {trial.start, goal}, {.partial = true});
    trial.Expect(partial, cheapest_at(to_reachable));
    EXPECT_EQ(partial.outcome, to_reachable > 0 ? PathOutcome::kPartial : PathOutcome::kFound);

    const Route back =
        trial.navigator.Find(trial.view, {goal, trial.start}, {.snap = true, .partial = true});
    ASSERT_TRUE(back.has_path());
    EXPECT_EQ(SquaredDistance(back.points.front(), goal), to_open);
  });
}

TEST(LivingMaps, EveryFormIsLegalAndNoDearer) {
  ForEachTrial(200, [](const Trial& trial) {
    const Query query = {trial.start, trial.living.AnyCell()};
    const double cost = trial.CostTo(query.goal);
    if (cost == kInfinity || cost == 0) return;
    const auto find = [&](const RouteOptions& options) {
      return trial.navigator.Find(trial.view, query, options);
    };

    const Route cells = find({.form = PathForm::kCells});
    EXPECT_PRED2(Close, trial.model.CostOf(cells.points, cells.links), cost);
    for (uint32_t i = 0; i + 1 < cells.points.size(); ++i) {
      EXPECT_TRUE(SquaredDistance(cells.points[i], cells.points[i + 1]) <= 2 ||
                  std::ranges::count(cells.links, i) > 0);
    }
    EXPECT_PRED2(Close, find({.form = PathForm::kCostOnly}).cost, cost);
    EXPECT_EQ(find({.max_cost = cost}).outcome, PathOutcome::kFound);
    EXPECT_EQ(find({.max_cost = 0.99 * cost}).outcome, PathOutcome::kTooLong);
    const Route cut = find({.partial = true, .max_cost = cost / 2});
    trial.Expect(cut, trial.CostTo(cut.points.back()));
    EXPECT_LE(cut.cost, cost / 2 + 1e-6);
    EXPECT_EQ(cut.adjustments, kCutShort);

    if (trial.model.diagonal == DiagonalRule::kNever) return;
    const Route smooth = find({.form = PathForm::kSmooth});
    EXPECT_LE(smooth.cost, cost * (1 + 1e-6));
    EXPECT_EQ(smooth.points.back(), query.goal);
    for (uint32_t i = 0; i + 1 < smooth.points.size(); ++i) {
      EXPECT_TRUE(std::ranges::count(smooth.links, i) > 0 ||
                  trial.model.Sees(smooth.points[i], smooth.points[i + 1]) ||
                  trial.model.CostOf(smooth.points.subspan(i, 2)) < kInfinity);
    }
  });
}

TEST(LivingMaps, MatricesAgreeInBothShapes) {
  ForEachTrial(100, [](const Trial& trial) {
    std::vector<Cell> goals = trial.Cells();
    goals.resize(trial.dice.Chance(0.5) ? goals.size() : 2);
    std::vector<Cell> starts(trial.dice.Chance(0.5) && goals.size() == 2 ? 150 : 1, trial.start);
    std::vector<double> costs(starts.size() * goals.size());
    ComputeCostMatrix(trial.view, starts, goals, trial.navigator.finder(), absl::MakeSpan(costs));
    for (size_t i = 0; i < costs.size(); ++i) {
      const double cost = trial.CostTo(goals[i % goals.size()]);
      ASSERT_TRUE(cost == kInfinity ? costs[i] == kNoCost : Close(costs[i], cost))
          << costs[i] << " for " << cost;
    }
  });
}

TEST(LivingMaps, FloodsGiveEachCellItsCostAndItsWayBack) {
  ForEachTrial(100, [](const Trial& trial) {
    const StepCosts& costs = trial.view.ground().costs();
    const double limit = trial.dice.Chance(0.5) ? 1e9 : trial.dice.Below(8) + 0.001;
    CostFlood flood;
    flood.Run({trial.view.map(),
               trial.view.ground(),
               trial.navigator.finder().cells().Open(trial.view),
               {trial.start},
               Heading::kOutward,
               costs.AtMost(limit)},
              trial.navigator.budget());
    for (const Cell cell : trial.Cells()) {
      const bool reached = flood.window().Contains(cell) && flood.At(cell) != kNoPath;
      ASSERT_EQ(reached, trial.CostTo(cell) <= limit) << cell;
      if (!reached || cell == trial.start) continue;
      EXPECT_PRED2(Close, costs.ToLength(flood.At(cell)), trial.CostTo(cell));
      const bool linked = flood.ArrivalAt(cell) == CostFlood::kLink;
      const Cell before = flood.Before(cell);
      EXPECT_PRED2(Close,
                   trial.CostTo(before) + trial.model.CostOf({before, cell}, {linked ? 0U : 1U}),
                   trial.CostTo(cell));
    }
  });
}

}  // namespace
}  // namespace wayfarer::test
