#include <zlib.h>

#include "absl/strings/escaping.h"
#include "absl/strings/str_replace.h"
#include "tests/import/importing.h"

namespace wayfarer::client {
namespace {

std::string Tmx(const std::string& body, const std::string& more = R"(width="3" height="2")") {
  return R"(<map tilewidth="8" tileheight="8" )" + more + ">" + body + "</map>";
}

std::string TileLayer(const std::string& name, const std::string& data,
                      const std::string& form = R"(encoding="csv")") {
  return "<layer name=\"" + name + R"(" width="3" height="2"><data )" + form + ">" + data +
         "</data></layer>";
}

std::string ZlibLayer(const std::vector<uint32_t>& ids) {
  uLongf size = compressBound(4 * ids.size());
  std::string packed(size, 0);
  compress(reinterpret_cast<Bytef*>(packed.data()), &size,
           reinterpret_cast<const Bytef*>(ids.data()), 4 * ids.size());
  return TileLayer("Walls", absl::Base64Escape(packed.substr(0, size)),
                   R"(encoding="base64" compression="zlib")");
}

TEST_F(Importing, TakesTheOnlyTiledLayerNamedLikeWalls) {
  const std::string floor = TileLayer("Floor", "1,1,1,1,1,1");
  const std::string walls =
      "<group name=\"Logic\">" + TileLayer("COLLISIONS", "0,2,0,0,0,2") + "</group>";
  EXPECT_EQ(Import("m.tmx", Tmx(floor + walls)), ".#./..#");
  EXPECT_THAT(last_.report, HasSubstr("layer:Logic/COLLISIONS by convention, 2 cells"));
  EXPECT_EQ(World(), "0 0 8");
  EXPECT_THAT(Import("m.tmx", Tmx(walls + TileLayer("Walls", "1,0,0,0,0,0"))),
              AllOf(HasSubstr("no convention"), HasSubstr("layer:Walls")));
  EXPECT_THAT(Import("m.tmx", Tmx(floor), {.blocked = {"layer:Flor"}}), HasSubstr("layer:Floor"));
}

TEST_F(Importing, ReadsPropertiesOfFlippedTilesFromTilesetFiles) {
  const std::string map =
      Tmx(R"(<tileset firstgid="1" source="a.tsx"/><tileset firstgid="9" source="b.tsj"/>)" +
          TileLayer("Ground", "2147483649,2,9,268435465,10,0"));
  const ImportOptions options = {
      .blocked = {"property:solid"}, .cost_property = "cost", .doors = {"value:gate"}};
  EXPECT_THAT(Import("m.tmx", map, options), HasSubstr("a.tsx"));
  EXPECT_EQ(Import("m.tmx", map, {.blocked = {"layer:ground/value:9"}}), "..#/#..");
  folder_.Write("a.tsx", R"(<tileset>
    <tile id="0"><properties><property name="solid" type="bool" value="true"/></properties></tile>
    <tile id="1"><properties><property name="solid" type="bool" value="false"/></properties></tile></tileset>)");
  folder_.Write("b.tsj", R"({"tiles": [{"id": 0, "properties": [{"name": "cost", "value": 3}]},
                                       {"id": 1, "type": "Gate"}]})");
  EXPECT_EQ(Import("m.tmx", map, options), "#.3/3..");
  EXPECT_EQ(Doors(), "door_1_1=1,1,1,1");
}

TEST_F(Importing, CoversTheCellsOfTiledObjects) {
  const std::string map = Tmx(R"(<objectgroup name="Collision">
      <object x="0" y="0" width="16" height="8"/>
      <object x="40" y="0" width="16" height="8" rotation="90"/>
      <object x="0" y="32"><polygon points="0,0 0,-18 18,0"/></object>
      <object x="44" y="20"><polyline points="0,0 0,8"/></object>
      <object x="24" y="32" width="8" height="8" gid="1"/></objectgroup>
    <objectgroup name="Things"><object name="east" type="Door" x="16" y="8" width="2" height="16"/></objectgroup>)",
                              R"(width="6" height="4")");
  EXPECT_EQ(Import("m.tmx", map, {.doors = {"object:door"}}), "##..#./....#./#....#/##.#.#");
  EXPECT_EQ(Doors(), "east=2,1,1,2");
}

TEST_F(Importing, PlacesInfiniteMapsByTheirChunks) {
  EXPECT_EQ(Import("m.json",
                   R"({"infinite": true, "width": 9, "height": 9, "tilewidth": 4, "tileheight": 4,
    "layers": [{"type": "group", "name": "g", "layers": [{"name": "walls", "encoding": "base64", "chunks": [
      {"x": -2, "y": -1, "width": 2, "height": 1, "data": "AQAAAAAAAAA="},
      {"x": 0, "y": 0, "width": 2, "height": 1, "data": [0, 5]}]}]}]})"),
            "#.../...#");
  EXPECT_EQ(World(), "-8 -4 4");
}

TEST_F(Importing, RefusesTiledDataThatDoesNotFit) {
  EXPECT_EQ(Import("m.tmx", Tmx(ZlibLayer({1, 0, 0, 0, 0, 1}))), "#../..#");
  EXPECT_THAT(Import("m.tmx", Tmx(ZlibLayer({1, 0, 0, 0, 0, 1, 1}))),
              HasSubstr("has 7 tiles, but 3 x 2 is 6"));
  EXPECT_THAT(Import("m.tmx", Tmx(TileLayer("Walls", "1,0"))),
              HasSubstr("has 2 tiles, but 3 x 2 is 6"));
  EXPECT_THAT(Import("m.tmx", Tmx(ZlibLayer(std::vector<uint32_t>(2 << 20)))),
              HasSubstr("or more, but 3 x 2"));
  EXPECT_THAT(Import("m.tmx", Tmx("", R"(width="90000" height="2")")), HasSubstr("8192"));
  EXPECT_THAT(Import("m.tmx", Tmx("", R"(orientation="hexagonal")")), HasSubstr("hexagonal"));
  EXPECT_THAT(Import("m.tmx", "<map>\n<layer></map>"), HasSubstr("line 2: is not valid XML"));
  EXPECT_THAT(Import("m.tmj", R"({"layers": []})"), HasSubstr("'width' not found"));
  EXPECT_THAT(Import("m.tmj", R"({"width": 1, "height": 1, "tilewidth": 1, "tileheight": 1,
                                  "layers": [{"type": "Tiles"}]})"),
              HasSubstr("unknown type"));
}

TEST_F(Importing, ReadsLdtkLevels) {
  const std::string project = R"({"defs": {"layers": [{"uid": 1, "intGridValues": [
      {"value": 1, "identifier": "wall"}, {"value": 2, "identifier": "water"}]}]},
    "levels": [{"identifier": "Cave", "externalRelPath": "cave.ldtkl"}, {"identifier": "Town"}]})";
  const std::string cave =
      R"({"identifier": "Cave", "worldX": 64, "worldY": 0, "pxWid": 24, "pxHei": 16,
    "layerInstances": [
      {"__identifier": "Things", "__type": "Entities", "__gridSize": 8, "entityInstances": [
        {"__identifier": "Door", "px": [12, 16], "__pivot": [0.5, 1], "width": 8, "height": 16,
         "fieldInstances": [{"__identifier": "Name", "__value": "gate"}]}]},
      {"__identifier": "Ground", "__type": "IntGrid", "layerDefUid": 1, "__gridSize": 8, "__cWid": 3,
       "__cHei": 2, "intGridCsv": [1, 0, 2, 0, 0, 1]}]})";
  folder_.Write("cave.ldtkl", cave);
  EXPECT_THAT(Import("p.ldtk", project), HasSubstr("--level NAME:\n  Cave\n  Town"));
  EXPECT_THAT(Import("p.ldtk", project, {"cave"}), HasSubstr("value:water"));
  EXPECT_EQ(Import("p.ldtk", project,
                   {.level = "Cave",
                    .blocked = {"value:wall"},
                    .terrain = {"value:2=5"},
                    .doors = {"object:Door"}}),
            "#.5/..#");
  EXPECT_EQ(Doors(), "gate=1,0,1,2");
  EXPECT_EQ(World(), "64 0 8");
  EXPECT_THAT(Import("cut.ldtkl", absl::StrReplaceAll(cave, {{"2, 0, 0, 1]", "2]"}})),
              HasSubstr("has 3 cells, but 3 x 2 is 6"));
}

}  // namespace
}  // namespace wayfarer::client
