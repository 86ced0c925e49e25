#include "core/grid/map.h"

#include <gmock/gmock.h>

#include "core/grid/map_bits.h"
#include "core/grid/map_rows.h"
#include "tests/support/map_makers.h"
#include "tests/support/plain_model.h"

namespace wayfarer::test {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

template <typename T>
std::string ErrorOf(const absl::StatusOr<T>& result) {
  return std::string(result.status().message());
}

TEST(MapRows, ReadsOpenBlockedAndCostlyCells) {
  const Map map = MapOf({".#G@", "S3T1"});
  EXPECT_THAT(RowsOf(map.open()), ElementsAre(".#.#", "..#."));
  EXPECT_EQ(map.terrain().FactorAt({1, 1}), 3);
  EXPECT_EQ(map.terrain().FactorAt({3, 1}), 1);
  EXPECT_FALSE(map.plain());
  EXPECT_TRUE(MapOf({"1.", "#1"}).plain());
}

TEST(MapRows, NamesWhatIsWrong) {
  EXPECT_THAT(ErrorOf(SpecFromRows({})), HasSubstr("0 x 0"));
  EXPECT_THAT(ErrorOf(SpecFromRows({"..", "."})), HasSubstr("row 1 has 1 cells, but row 0 has 2"));
  EXPECT_THAT(ErrorOf(SpecFromRows({"..", ".\n"})), HasSubstr("'\\n' at (1, 1)"));
  EXPECT_THAT(ErrorOf(SpecFromRows({std::string(8193, '.')})), HasSubstr("between 1 and 8192"));
}

TEST(MapBits, PackRowAfterRowFromTheLowestBit) {
  EXPECT_EQ(BlockedBits(SpecOf({"#..", "..#", "..#"}).open), "\x21\x01");
  EXPECT_THAT(ErrorOf(OpenFromBits(3, 3, "x")), HasSubstr("need 2 bytes, but 1"));
  Dice dice(1);
  for (int width = 1; width < 140; ++width) {
    const BitGrid open = SpecOf(NoiseRows(width, 3, 0.5, dice)).open;
    EXPECT_EQ(OpenFromBits(width, 3, BlockedBits(open)).value(), open);
  }
}

TEST(BitGrid, ErodesToWhereAnAgentFits) {
  Dice dice(2);
  const Rows rows = NoiseRows(130, 12, 0.03, dice);
  PlainModel model(rows);
  for (model.agent_size = 1; model.agent_size <= 13; ++model.agent_size) {
    const BitGrid eroded = SpecOf(rows).open.Eroded(model.agent_size);
    for (int place = 0; place < 130 * 12; ++place) {
      const Cell cell = {place % 130, place / 130};
      ASSERT_EQ(eroded.Get(cell), model.Fits(cell)) << cell;
    }
  }
}

TEST(Map, IsPlainAgainOnceItsCostsAreAllOne) {
  const Rect all = {0, 0, 2, 1};
  const Map costly = MapOf({".."}).Edited({{MapEdit::Kind::kSetCost, all, 2}}).value();
  EXPECT_FALSE(costly.plain());
  EXPECT_TRUE(costly.Edited({{MapEdit::Kind::kSetCost, all, 1}}).value().plain());
}

TEST(Map, CountsOnlyTheCostsThatAreInUse) {
  std::vector<MapEdit> repainted;
  std::vector<MapEdit> side_by_side;
  for (int i = 0; i < 300; ++i) {
    repainted.push_back({MapEdit::Kind::kSetCost, Rect::At({0, 0}), 2 + i / 8.0});
    side_by_side.push_back({MapEdit::Kind::kSetCost, Rect::At({i, 0}), 2 + i / 8.0});
  }
  const Map map = MapOf({std::string(300, '.')});
  EXPECT_EQ(map.Edited(repainted).value().terrain().FactorAt({0, 0}), repainted.back().cost);
  EXPECT_THAT(ErrorOf(map.Edited(side_by_side)), HasSubstr("at most 256"));
}

TEST(Map, KeepsDoorsOpen) {
  MapSpec spec = SpecOf({".#."});
  spec.doors = {{"gate", Rect::At({1, 0})}};
  const Map map = Map::Create(spec).value();
  EXPECT_THAT(RowsOf(map.open()), ElementsAre("..."));
  EXPECT_THAT(ErrorOf(map.Edited({{MapEdit::Kind::kBlock, {0, 0, 2, 1}}})),
              HasSubstr("door \"gate\""));
}

TEST(WorldTransform, FloorsPositions) {
  const WorldTransform transform = {.origin = {-10, -10}, .cell_size = 2};
  EXPECT_EQ(transform.CellAt({-10.5, -8}), (Cell{-1, 1}));
  EXPECT_EQ(transform.CentreOf({0, 1}), (Position{-9, -7}));
  EXPECT_EQ(transform.CellAt(transform.CentreOf({3, 4}, 2), 2), (Cell{3, 4}));
}

}  // namespace
}  // namespace wayfarer::test
