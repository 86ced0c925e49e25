#include <gtest/gtest.h>

#include "clients/picture/map_picture.h"
#include "clients/picture/map_text.h"
#include "core/grid/map_rows.h"

namespace wayfarer::picture {
namespace {

MapScene PillarScene() { return {.open = SpecFromRows({".....", "..#..", "....."})->open}; }

TEST(MapText, MarksJumpPointsOffTheCornersOfWalls) {
  MapScene scene = PillarScene();
  scene.jump_points = JumpPointsOf(scene.open);
  EXPECT_EQ(MapText(scene, false), ".o.o.\n..#..\n.o.o.\n");
}

TEST(MapText, FramesTheGoalsBehindEachJump) {
  MapScene scene = {.open = SpecFromRows({".#...", ".#.#.", "...#."})->open};
  scene.jumps = *GoalBoundsAt(scene.open, {2, 2});
  ASSERT_EQ(scene.jumps.size(), 2);
  EXPECT_EQ(scene.jumps[0].to, (Cell{2, 0}));
  EXPECT_TRUE(scene.jumps[0].bounds.Contains({4, 2}));
  EXPECT_FALSE(scene.jumps[0].bounds.Contains({0, 0}));
  EXPECT_EQ(scene.jumps[1].to, (Cell{0, 2}));
  EXPECT_TRUE(scene.jumps[1].bounds.Contains({0, 0}));
  EXPECT_TRUE(MapText(scene, false).starts_with("b#Aaa\nb#"));
  EXPECT_EQ(GoalBoundsAt(scene.open, {0, 1}).status().message(),
            "0,1 is no jump point; the nearest is 0,2");
}

TEST(MapPicture, PaintsWallsDoorsAndRoutesInTheirCells) {
  MapScene scene = PillarScene();
  scene.routes = {{.points = {{0, 0}, {4, 0}}}};
  scene.closed = {Rect::At({0, 2})};
  const Canvas canvas = DrawMap(scene, 104);
  ASSERT_EQ(canvas.width(), 100);
  ASSERT_EQ(canvas.height(), 60);
  const Colour floor = canvas.At(90, 50);
  EXPECT_EQ(canvas.At(50, 10), DistinctColour(0));
  EXPECT_EQ(canvas.At(39, 30), floor);
  EXPECT_NE(canvas.At(40, 30), floor);
  EXPECT_NE(canvas.At(10, 50), floor);
  EXPECT_NE(canvas.At(10, 50), canvas.At(40, 30));
}

}  // namespace
}  // namespace wayfarer::picture
