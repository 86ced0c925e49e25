#include "core/path/goal_bounds.h"
#include "hwy/targets.h"
#include "tests/core/path/agreement.h"

namespace wayfarer::test {
namespace {

// Every stage, and goal bounds built with each vector width that this machine has.
std::vector<IndexedMap> EveryIndex(const Map& map) {
  std::vector<IndexedMap> indexed = EveryStage(map);
  indexed.erase(indexed.begin());  // The search by steps has tests of its own, and is slow.
  for (const int64_t target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target);
    indexed.push_back(IndexedMap::Build(map, IndexKind::kBounds));
  }
  hwy::SetSupportedTargetsForTest(0);
  return indexed;
}

// Checks all goals from each `stride`th start.
void CheckPairs(const Rows& rows, int stride = 1) {
  const PlainModel model(rows);
  const std::vector<IndexedMap> indexed = EveryIndex(MapOf(rows));
  PathFinder finder;
  const int cells = model.width() * model.height();
  const auto cell_at = [&](int place) {
    return Cell{place % model.width(), place / model.width()};
  };
  for (int from = 0; from < cells; from += stride) {
    const Cell start = cell_at(from);
    const std::vector<double> costs = model.CostsFrom(start);
    std::vector<double> first_costs;
    for (size_t i = 0; i < indexed.size(); ++i) {
      const IndexedView view = indexed[i].View();
      for (int to = 0; to < cells; ++to) {
        const PathResult path = finder.Find(view, start, cell_at(to));
        ASSERT_TRUE(Agrees(model, costs, start, cell_at(to), path))
            << "index " << i << " on " << testing::PrintToString(rows);
        if (i == 0) first_costs.push_back(path.cost);
        ASSERT_EQ(path.cost, first_costs[to]) << "costs must not depend on the index";
      }
    }
  }
}

TEST(AllPairs, AgreeWithDijkstraOnRandomMaps) {
  for (int seed = 0; seed < 600 && !HasFailure(); ++seed) {
    Dice dice(seed);
    const int side = seed % 40 == 0 ? 16 : 9;
    const Cell size = Cell{3, 3} + dice.CellIn(side - 1, side - 1);
    CheckPairs(SmallRows(size.x, size.y, dice));
  }
}

TEST(AllPairs, AgreeAroundWordBoundaries) {
  Dice dice(1);
  for (const int length : {31, 32, 33, 63, 64, 65, 127, 128, 129, 255, 256, 257}) {
    CheckPairs(NoiseRows(length, 4, 0.04, dice), length / 3);
    CheckPairs(NoiseRows(4, length, 0.04, dice), length / 3);
  }
}

TEST(AllPairs, AgreeOnSingleRowsAndColumns) {
  Dice dice(2);
  for (const int length : {1, 2, 64, 70}) {
    CheckPairs(NoiseRows(length, 1, 0.03, dice));
    CheckPairs(NoiseRows(1, length, 0.03, dice));
  }
  CheckPairs({"#"});
}

TEST(AllPairs, AgreeOnLargerMaps) {
  Dice dice(3);
  CheckPairs(GameRows(150, 100, dice), 4999);
  CheckPairs(NoiseRows(70, 60, 0.15, dice), 1013);
}

}  // namespace
}  // namespace wayfarer::test
