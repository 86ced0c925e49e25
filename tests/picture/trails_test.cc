#include "clients/picture/trails.h"

#include <gmock/gmock.h>

#include "tests/support/map_makers.h"

namespace wayfarer::picture {
namespace {

constexpr Colour kWhite = {255, 255, 255};
constexpr Colour kBlack = {0, 0, 0};

// # for each pixel that is mostly black.
test::Rows RowsOf(const Canvas& canvas) {
  test::Rows rows(canvas.height());
  for (int y = 0; y < canvas.height(); ++y) {
    for (int x = 0; x < canvas.width(); ++x) rows[y] += canvas.At(x, y).red < 128 ? '#' : '.';
  }
  return rows;
}

TEST(Canvas, DrawsWallsWhereTheWorldHasThem) {
  const test::Rows rows = {"#..##", ".#...", "....#"};
  Canvas canvas({{-10, 4}, {0, 10}}, 5, kWhite);
  DrawWalls(test::SpecOf(rows).open, {{-10, 4}, 2}, kBlack, canvas);
  EXPECT_EQ(RowsOf(canvas), rows);
}

TEST(Canvas, CutsOffWhatFallsOutside) {
  Canvas canvas({{0, 0}, {5, 4}}, 5, kWhite);
  canvas.DrawLine({-1e9, 0.5}, {1e9, 0.5}, 1, kBlack);
  canvas.FillDisc({5, 4}, 2, kBlack);
  EXPECT_THAT(RowsOf(canvas), testing::ElementsAre("#####", ".....", "....#", "...##"));
}

TEST(Canvas, SaysWhyItCannotWrite) {
  const Canvas canvas({{0, 0}, {1, 1}}, 1, kWhite);
  EXPECT_THAT(std::string(canvas.WritePng("absent/folder/x.png").message()),
              testing::HasSubstr("No such file"));
}

TEST(DrawTrails, ShowsAnAgentWhereItEnded) {
  const Canvas canvas = DrawTrails({.trails = {{{{0, 0}, {10, 10}}, {0, 10}, 1}}}, 135);
  EXPECT_EQ(canvas.At(120, 115), DistinctColour(0));
  EXPECT_NE(canvas.At(120, 15), DistinctColour(0));
}

}  // namespace
}  // namespace wayfarer::picture
