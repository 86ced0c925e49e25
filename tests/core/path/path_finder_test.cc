#include "core/path/navigator.h"
#include "tests/core/path/agreement.h"

namespace wayfarer::test {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

absl::Status BuildStatus(const IndexedMap& indexed, IndexKind kind, BuildContext& context) {
  return WithIndex(indexed.map(), *indexed.indexes()[0], kind, context).status();
}

TEST(JumpTable, HoldsSignedDistances) {
  const JumpTable table(SpecOf({".....",  //
                                "..#..",  //
                                "....."})
                            .open);
  EXPECT_EQ(table.At({0, 0})[kEast], 3);        // To the jump point past the wall.
  EXPECT_EQ(table.At({0, 1})[kEast], -1);       // To the last cell before it.
  EXPECT_EQ(table.At({0, 1})[kNorthEast], 1);   // To a cell that sees a jump point.
  EXPECT_EQ(table.At({1, 1})[kNorthEast], 0);   // That would cut the corner.
  EXPECT_EQ(table.At({3, 0})[kSouthEast], -1);  // To the edge.
}

TEST(PathFinder, ALimitOnMemoryIsTheSameWhateverWasSearchedBefore) {
  Dice dice(1);
  const IndexedMap map =
      IndexedMap::Build(MapOf(NoiseRows(500, 500, 0.2, dice)), IndexKind::kJumps);
  PathFinder finder;
  Cell start;
  Cell goal;
  do {
    start = dice.CellIn(20, 20);
    goal = start + Cell{480, 480};
  } while (finder.Find(map.View(), start, goal).outcome != PathOutcome::kFound);
  for (int turn = 0; turn < 20; ++turn) {
    finder.SetLimits(Budget::kUnlimited, 1000, [] { return false; });
    ASSERT_EQ(finder.Find(map.View(), start, goal).outcome, PathOutcome::kOverBudget);
  }
}

TEST(GoalBounds, AreTheSameWhenRowsAreFloodedInBands) {
  Dice dice(1);
  Workers workers;
  std::array<PathFinder, 2> finders;
  for (int turn = 0; turn < 12; ++turn) {
    const int width = dice.Between(3, 20);
    const Map map = MapOf(NoiseRows(width, 200, 0.02 * turn, dice));
    BuildContext context{.workers = workers, .cached_cells = map.open().area() / 2};
    const IndexedMap banded = IndexedMap::Build(map, context, IndexKind::kBounds);
    const IndexedMap whole = IndexedMap::Build(map, IndexKind::kBounds);
    ASSERT_EQ(banded.bytes(), whole.bytes());
    for (int query = 0; query < 2000; ++query) {
      const Cell start = dice.CellIn(width, 200);
      const Cell goal = dice.CellIn(width, 200);
      ASSERT_EQ(finders[0].Find(banded.View(), start, goal).points,
                finders[1].Find(whole.View(), start, goal).points);
    }
  }
}

TEST(PathFinder, DoesNotCutCorners) {
  PathFinder finder;
  for (const IndexedMap& stage : EveryStage(MapOf({".#",  //
                                                   ".."}))) {
    EXPECT_THAT(finder.Find(stage.View(), {0, 0}, {1, 1}).points,
                ElementsAre(Cell{0, 0}, Cell{0, 1}, Cell{1, 1}));
    EXPECT_THAT(finder.Find(stage.View(), {1, 1}, {1, 1}).points, ElementsAre(Cell{1, 1}));
    EXPECT_EQ(finder.Find(stage.View(), {0, 0}, {2, 0}).outcome, PathOutcome::kOutOfBounds);
  }
}

TEST(PathFinder, AgreesAroundManyBlocksOnLargerMaps) {
  PathFinder finder;
  for (int seed = 0; seed < 30; ++seed) {
    Dice dice(seed);
    const Rows rows = SmallRows(40, 40, dice);
    PlainModel model(rows);
    ViewSpec spec;
    while (spec.blocked.size() < 20) {
      model.SetOpen(spec.blocked.emplace_back(dice.RectIn(40, 40, 6)), false);
    }
    for (const IndexKind most : {IndexKind::kJumps, IndexKind::kLabels}) {
      const IndexedMap indexed = IndexedMap::Build(MapOf(rows), most);
      const IndexedView view = indexed.View(spec);
      const Cell start = dice.SetCellOf(finder.cells().Open(view));
      const std::vector<double> costs = model.CostsFrom(start);
      view.stored().ForEachSet([&](Cell goal) {
        ASSERT_TRUE(Agrees(model, costs, start, goal, finder.Find(view, start, goal)));
      });
    }
  }
}

TEST(PathFinder, TellsThatDoorsCutTheGoalOffWithoutASearch) {
  MapSpec spec = SpecOf({"..#..",  //
                         ".....",  //
                         "..#.."});
  spec.doors = {{"gate", Rect::At({2, 1})}};
  PathFinder finder;
  for (const IndexedMap& stage : EveryStage(Map::Create(spec).value())) {
    finder.budget() = Budget(0);
    EXPECT_EQ(finder.Find(stage.View({.closed_doors = {0}}), {0, 0}, {4, 0}).outcome,
              PathOutcome::kUnreachable);
  }
}

TEST(PathFinder, StopsWhenTheBudgetIsSpentOrNobodyWaits) {
  const IndexedMap indexed = IndexedMap::Build(MapOf(SerpentineRows(5, 41)), IndexKind::kJumps);
  PathFinder finder;
  const auto outcome_with = [&](Budget budget) {
    finder.budget() = std::move(budget);
    return finder.Find(indexed.View(), {0, 0}, {0, 40}).outcome;
  };
  EXPECT_EQ(outcome_with(Budget(10)), PathOutcome::kOverBudget);
  EXPECT_EQ(outcome_with(Budget(1000, [] { return true; })), PathOutcome::kOverBudget);
  EXPECT_EQ(outcome_with(Budget(1000)), PathOutcome::kFound);
}

// From end to end a serpentine is its open cells, less one.
void ExpectWholeSerpentine(const IndexedMap& indexed) {
  const Map& map = indexed.map();
  PathFinder finder;
  const PathResult path = finder.Find(indexed.View(), {0, 0}, {map.width() - 1, map.height() - 1});
  EXPECT_EQ(path.cost, map.open().Count() - 1);
  EXPECT_EQ(path.points.size(), map.height() + 1);
}

TEST(Serpentine, OverflowsTheLanesOfAFlood) {
  const Map map = MapOf(SerpentineRows(8192, 141));
  ExpectWholeSerpentine(IndexedMap::Build(map, IndexKind::kBounds));
}

TEST(Serpentine, OverflowsCostsOf32Bits) {
  const IndexedMap indexed =
      IndexedMap::Build(MapOf(SerpentineRows(8192, 1069)), IndexKind::kCorners);
  ASSERT_GT(indexed.map().open().Count() * kStraightCost, UINT32_MAX);
  ExpectWholeSerpentine(indexed);
  Workers workers;
  BuildContext context{workers};
  EXPECT_THAT(BuildStatus(indexed, IndexKind::kLabels, context).ToString(), HasSubstr("too long"));
}

TEST(IndexBuilds, KeepToTheirLimits) {
  Dice dice(1);
  const IndexedMap indexed =
      IndexedMap::Build(MapOf(NoiseRows(40, 40, 0.2, dice)), IndexKind::kCorners);
  Workers workers;
  for (const IndexKind kind : {IndexKind::kBounds, IndexKind::kLandmarks, IndexKind::kLabels}) {
    BuildContext cramped{.workers = workers, .max_bytes = 50'000};
    EXPECT_THAT(BuildStatus(indexed, kind, cramped).ToString(), HasSubstr("memory budget"));
    BuildContext hurried{.workers = workers, .max_seconds = 1e-6};
    EXPECT_THAT(BuildStatus(indexed, kind, hurried).ToString(), HasSubstr("CPU seconds"));
    BuildContext cancelled{.workers = workers, .cancelled = true};
    EXPECT_TRUE(absl::IsCancelled(BuildStatus(indexed, kind, cancelled)));
  }
}

TEST(Labels, StayRightWhenTheirTableWrapsAroundAndMapsTakeTurns) {
  Dice dice(4);
  const std::array rows = {NoiseRows(20, 20, 0.2, dice), NoiseRows(300, 6, 0.02, dice)};
  const std::array maps = {IndexedMap::Build(MapOf(rows[0])), IndexedMap::Build(MapOf(rows[1]))};
  const std::array plain = {IndexedMap::Build(MapOf(rows[0]), IndexKind::kJumps),
                            IndexedMap::Build(MapOf(rows[1]), IndexKind::kJumps)};
  PathFinder finder;
  for (int i = 0; i < 6000; ++i) {
    const Cell start = dice.SetCellOf(maps[i % 2].map().open());
    const Cell goal = dice.SetCellOf(maps[i % 2].map().open());
    ASSERT_EQ(finder.Measure(maps[i % 2].View(), start, goal).cost,
              finder.Measure(plain[i % 2].View(), start, goal).cost);
  }
}

TEST(Smoothing, KeepsOffDearGround) {
  Navigator navigator;
  const auto smooth = [&](const Rows& rows) {
    return navigator.Find(IndexedMap(MapOf(rows)).View(), {{0, 0}, {4, 1}},
                          {.form = PathForm::kSmooth});
  };
  EXPECT_EQ(smooth({".....", "....."}).points.size(), 2);
  EXPECT_NEAR(smooth({".....", "....."}).cost, std::sqrt(17), 1e-9);
  EXPECT_EQ(smooth({".99..", "....."}).points.size(), 3);
}

}  // namespace
}  // namespace wayfarer::test
