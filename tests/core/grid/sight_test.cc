#include "core/grid/sight.h"

#include <gmock/gmock.h>

#include <map>

#include "core/grid/nearby.h"
#include "tests/support/map_makers.h"
#include "tests/support/plain_model.h"

namespace wayfarer::test {
namespace {

TEST(Sight, AgreesWithASampledLineInBothDirections) {
  for (int seed = 0; seed < 200; ++seed) {
    Dice dice(seed);
    const Rows rows = NoiseRows(12, 10, seed % 2 == 0 ? 0.15 : 0.03, dice);
    PlainModel model(rows);
    model.diagonal = static_cast<DiagonalRule>(dice.Below(4));
    model.agent_size = 1 + seed % 2;
    const BitGrid open = SpecOf(rows).open.Eroded(model.agent_size);
    for (int rays = 0; rays < 100; ++rays) {
      const Cell a = dice.CellIn(13, 11);
      const Cell b = dice.CellIn(13, 11);
      const Ray ray = CastRay(open, model.diagonal, model.agent_size, a, b);
      ASSERT_EQ(ray.clear, model.Sees(a, b)) << a << b << " with seed " << seed;
      ASSERT_EQ(ray.clear, CastRay(open, model.diagonal, model.agent_size, b, a).clear);
      ASSERT_EQ(model.Fits(ray.hit), ray.clear);
      ASSERT_LE(SquaredDistance(ray.hit, ray.stop), 2);
    }
  }
}

TEST(Sight, StopsAtTheEdgeOfTheMap) {
  const Ray ray =
      CastRay(SpecOf({"..."}).open, DiagonalRule::kStrict, 1, {0, 0}, {1'000'000'000, 0});
  EXPECT_EQ(ray.hit, (Cell{3, 0}));
  EXPECT_EQ(ray.stop, (Cell{2, 0}));
}

TEST(CostOfLine, PaysForTheDearestGroundOfEachStretch) {
  const Terrain terrain = SpecOf({".3.", "..2"}).terrain;
  EXPECT_DOUBLE_EQ(CostOfLine(terrain, {0, 0}, {2, 0}), 3 + 1);
  EXPECT_DOUBLE_EQ(CostOfLine(terrain, {0, 0}, {2, 1}), (3 + 2) * std::sqrt(5) / 2);
}

TEST(PickCells, PicksEachCellThatCountsAboutEquallyOften) {
  const BitGrid open = SpecOf({"..#..", "..#..", "..#.."}).open;
  const auto pick = [&](uint64_t seed) {
    return PickCells(
        open, {1, 0}, 2, [](Cell cell) { return cell.x < 2; }, seed, 5000);
  };
  std::map<std::pair<int, int>, int> times;
  for (const Cell cell : pick(7)) ++times[{cell.x, cell.y}];
  EXPECT_THAT(times, testing::SizeIs(5));
  for (const auto& [cell, count] : times) EXPECT_NEAR(count, 1000, 120);
  EXPECT_EQ(pick(7), pick(7));
  EXPECT_NE(pick(7), pick(8));
}

}  // namespace
}  // namespace wayfarer::test
