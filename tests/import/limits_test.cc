// Small files that would unfold into much work or memory, and numbers that do not fit.
#include "absl/strings/str_cat.h"
#include "clients/import/moving_ai.h"
#include "tests/import/importing.h"

namespace wayfarer::client {
namespace {

std::string Times(int count, const std::string& text) {
  return absl::StrJoin(std::vector(count, text), "");
}

std::string SmallTmx(const std::string& body) {
  return R"(<map tilewidth="1" tileheight="1" width="2" height="1">)" + body + "</map>";
}

std::string LdtkOf(int side, const std::string& layers) {
  return absl::StrCat(R"({"identifier": "L", "pxWid": )", side, R"(, "pxHei": )", side,
                      R"(, "layerInstances": [)", layers, "]}");
}

std::string OneCellIntGrid(int pixels) {
  return absl::StrCat(R"({"__identifier": "Walls", "__type": "IntGrid", "__cWid": 1, "__cHei": 1,
                          "intGridCsv": [0], "__gridSize": )",
                      pixels, "}");
}

TEST_F(Importing, RefusesJsonNumbersThatAreNoWholeNumbersInRange) {
  const auto with_tile = [&](const std::string& tile) {
    return Import("m.tmj", R"({"width": 1, "height": 1, "tilewidth": 1, "tileheight": 1,
        "layers": [{"name": "Walls", "width": 1, "height": 1, "data": [)" +
                               tile + "]}]}");
  };
  EXPECT_EQ(with_tile("1.0"), "#");
  for (const char* tile : {"0.5", "-1", "4294967296", "1e300"}) {
    EXPECT_THAT(with_tile(tile), HasSubstr("not a whole number from 0 to 4294967295")) << tile;
  }
}

TEST_F(Importing, RefusesNumbersThatAreNotFinite) {
  EXPECT_THAT(Import("m.tmx", R"(<map tilewidth="inf" tileheight="inf" width="1" height="1"/>)"),
              HasSubstr("tiles are inf x inf"));
  EXPECT_THAT(Import("m", "#.", {.terrain = {"value:.=nan"}}), HasSubstr("is not between"));
  EXPECT_THAT(Import("m.ldtkl",
                     LdtkOf(1, OneCellIntGrid(1) + R"(, {"__identifier": "E", "__type": "Entities",
        "__gridSize": 1, "entityInstances": [{"__identifier": "Rock", "px": [0, 0],
        "__pivot": [1e300, 0], "width": 1e300, "height": 1}]})"),
                     {.blocked = {"object:Rock"}}),
              HasSubstr("not a finite number"));
  EXPECT_FALSE(ParseScenario("0 m 1 1 0 0 0 0 nan").ok());
}

TEST_F(Importing, LimitsWhatLayersAndObjectsRepeat) {
  EXPECT_THAT(
      Import("m.ldtkl", LdtkOf(8192, Times(9, OneCellIntGrid(8192) + ",") + OneCellIntGrid(8193))),
      HasSubstr("cells in all"));
  EXPECT_THAT(Import("m.tmx", SmallTmx("<group name=\"" + Times(2000, "g") + "\"/>")),
              HasSubstr("limit of 1024 bytes"));
  EXPECT_THAT(Import("m.tmx", SmallTmx(Times(50'000, "<group>") + Times(50'000, "</group>"))),
              HasSubstr("limit of 64 levels"));
  const std::string tileset = R"(<tileset><tile><properties><property name="p" value=")" +
                              std::string(1 << 20, 'v') + R"("/></properties></tile></tileset>)";
  EXPECT_THAT(Import("m.tmx", SmallTmx(tileset + "<objectgroup>" +
                                       Times(300, R"(<object gid="1"/>)") + "</objectgroup>")),
              HasSubstr("properties from their tiles"));
  folder_.Write("big.tsx", tileset);
  EXPECT_THAT(Import("m.tmx", SmallTmx(Times(300, R"(<tileset source="big.tsx"/>)")),
                     {.blocked = {"property:p"}}),
              HasSubstr("the files that it names exceed"));
}

TEST_F(Importing, NumbersDoorsOfOneNameAndPlace) {
  const std::string doors = Times(4, R"(<object name="d" width="1" height="1"/>)");
  Import("m.tmx", SmallTmx(R"(<objectgroup name="Walls">)" + doors + "</objectgroup>"),
         {.doors = {"object:d"}});
  EXPECT_EQ(Doors(), "d=0,0,1,1 d_0_0=0,0,1,1 d_0_0_2=0,0,1,1 d_0_0_3=0,0,1,1");
}

TEST_F(Importing, TakesNoQuoteForABlankRow) {
  EXPECT_EQ(Import("m.csv", "\"#\",\n\" #\",\n"), "#./.#");
}

}  // namespace
}  // namespace wayfarer::client
