#include "tests/fuzz/target.h"

namespace wayfarer::fuzz {
namespace {

constexpr char kTiledXml[] = R"(tmx
blocked property:solid
blocked layer:G/Things/object:rock
cost cost
doors object:Door|<map orientation="orthogonal" width="3" height="2" tilewidth="8" tileheight="8">
<tileset firstgid="1" source="a.tsx"/>
<group name="G" offsetx="1">
<layer name="Walls" width="3" height="2"><data encoding="csv">1,0,2147483650,0,0,1</data></layer>
<objectgroup name="Things">
<object name="gate" type="Door" x="8" y="0" width="2" height="16" rotation="10"/>
<object type="Door" x="4" y="4"><polyline points="0,0 9,3"/></object>
<object name="rock" x="0" y="8"><polygon points="0,0 20,-7 18,7"/></object>
<object name="rock" x="8" y="8" width="9" height="9"><ellipse/></object>
<object gid="2" x="16" y="16" width="8" height="8"/>
<object template="b.tx"/>
</objectgroup>
</group>
</map>|<tileset objectalignment="topright">
<tile id="0" type="stone"><properties><property name="solid" value="true"/></properties></tile>
<tile id="1"><properties><property name="cost">3</property></properties></tile>
</tileset>)";

constexpr char kInfiniteXml[] = R"(tmx
open value:1..2|<map orientation="isometric" infinite="1" tilewidth="8" tileheight="4">
<layer name="Floor"><data>
<chunk x="-2" y="0" width="2" height="1"><tile gid="1"/><tile/></chunk>
<chunk x="0" y="1" width="1" height="1"><tile gid="2"/></chunk>
</data></layer></map>)";

constexpr char kTiledJson[] = R"(tmj
blocked layer:walls
terrain property:kind=mud=2.5
doors layer:g/o|{"infinite": true, "width": 9, "height": 9, "tilewidth": 4, "tileheight": 4,
"tilesets": [{"firstgid": 1, "tiles": [{"id": 0, "class": "a"}]}, {"firstgid": 5, "source": "b"}],
"layers": [{"type": "imagelayer"},
{"type": "group", "name": "g", "offsety": 1, "layers": [
{"name": "walls", "encoding": "base64", "compression": "", "chunks": [
{"x": -2, "y": -1, "width": 2, "height": 1, "data": "AQAAAAAAAAA="},
{"x": 0, "y": 0, "width": 2, "height": 1, "data": [0, 5]}]},
{"type": "objectgroup", "name": "o", "objects": [
{"name": "n", "x": 1, "y": 1, "width": 4, "height": 2, "rotation": 5, "gid": 1, "ellipse": true},
{"polygon": [{"x": 0, "y": 0}, {"x": 4, "y": 1}, {"x": 1, "y": 3}]}]}]}]}
|{"tiles": [{"id": 0, "properties": [{"name": "kind", "value": "mud"}]}]})";

constexpr char kLdtkProject[] = R"(ldtk
level W/Cave
blocked value:wall
cost mud
doors object:Door|{"defs": {"layers": [{"uid": 1, "intGridValues": [{"value": 1, "identifier": "wall"}]}]},
"worlds": [{"identifier": "W", "levels": [{"identifier": "Cave", "externalRelPath": "c"}]}],
"levels": [{"identifier": "Town"}]}|)";

constexpr char kLdtkLevel[] =
    R"({"identifier": "Cave", "worldX": 64, "worldY": 0, "pxWid": 24, "pxHei": 16,
"layerInstances": [
{"__identifier": "Things", "__type": "Entities", "__gridSize": 8, "entityInstances": [
{"__identifier": "Door", "px": [12, 16], "__pivot": [0.5, 1], "width": 8, "height": 16, "fieldInstances": [
{"__identifier": "Name", "__value": "gate"},
{"__identifier": "mud", "__value": 2}]}]},
{"__identifier": "Rooms", "__type": "IntGrid", "__gridSize": 16, "__cWid": 2, "__cHei": 1, "intGridCsv": [2, 3]},
{"__identifier": "Walls", "__type": "IntGrid", "layerDefUid": 1, "__gridSize": 8, "__cWid": 3,
"__cHei": 2, "__pxTotalOffsetX": 1, "intGridCsv": [1, 0, 0, 0, 0, 1]}]})";

// `data` is the tiles 1, 0, 0 and 2.
std::string PackedTmx(const std::string& compression, const std::string& data) {
  return R"(tmx|<map width="2" height="2" tilewidth="1" tileheight="1">
<layer name="Walls" width="2" height="2"><data encoding="base64" compression=")" +
         compression + "\">" + data + "</data></layer></map>";
}

}  // namespace

std::vector<std::string> Seeds() {
  return {
      kTiledXml,
      kInfiniteXml,
      PackedTmx("zlib", "eJxjZEAAJiAGAAAoAAQ="),
      PackedTmx("gzip", "H4sIAAAAAAACA2NkQAAmIAYATxLa6BAAAAA="),
      PackedTmx("zstd", "KLUv/SAQgQAAAQAAAAAAAAAAAAAAAgAAAA=="),
      kTiledJson,
      std::string(kLdtkProject) + kLdtkLevel,
      std::string("ldtkl|") + kLdtkLevel,
      "rgba\nblocked value:dark\nterrain value:#ffffff=2|\1\1\1\xff\xff\xff\xff\xff",
      "txt\ndoors value:.|#.3\r\n..#\r\n",
      "txt\nblocked value:█|█ █\n   \n █·\n",
      "map|type octile\nheight 2\nwidth 3\nmap\n.T@\nGSW\n",
      "csv|\xEF\xBB\xBFsep=;\n\"1\";0,0;1\n0;0;1.0\n1;1;0\n;;\n",
      "csv|\"#.#\",\n\"..#\",\n",
      "scen|version 1\n0\ta b.map\t4\t4\t0\t1\t2\t3\t2.83\n1,c,4,4,0,0,1,1,1.41\n",
      "domain|; \xE9\r(define (domain d))",
      "domain|" + Example("forager/domain.txtpb"),
      R"(plans|{"world": {"objects": [{"properties": {"a": 1}}]}, "agents": [{"tasks": ["T"]}]})"};
}

}  // namespace wayfarer::fuzz
