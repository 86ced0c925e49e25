#include "clients/import/json_file.h"
#include "clients/import/readers.h"
#include "clients/import/tiled.h"

namespace wayfarer::client {
namespace tiled {
namespace {

std::string JsonClass(const Json& json) { return json.value("type", json.value("class", "")); }

Properties JsonProperties(const Json& owner) {
  Properties properties;
  for (const Json& property : Member(owner, "properties"))
    properties[property.at("name").get<std::string>()] = ScalarText(Member(property, "value"));
  return properties;
}

Tileset JsonTileset(const Json& json) {
  Tileset tileset{.first = json.value("firstgid", Code{1}),
                  .source = json.value("source", ""),
                  .alignment = json.value("objectalignment", "")};
  for (const Json& tile : Member(json, "tiles"))
    tileset.tiles[tile.at("id").get<Code>()] = {{JsonClass(tile)}, JsonProperties(tile)};
  return tileset;
}

Chunk JsonChunk(const Json& json, const Json& layer) {
  Chunk chunk{.x = json.value("x", int64_t{0}),
              .y = json.value("y", int64_t{0}),
              .width = json.at("width").get<int64_t>(),
              .height = json.at("height").get<int64_t>(),
              .compression = layer.value("compression", "")};
  if (const Json& data = json.at("data"); data.is_string()) {
    chunk.encoding = layer.value("encoding", "base64");
    chunk.text = data.get_ref<const std::string&>();
  } else {
    data.get_to(chunk.numbers);
  }
  return chunk;
}

Object JsonObject(const Json& json) {
  Object object{.name = json.value("name", ""),
                .type = JsonClass(json),
                .properties = JsonProperties(json),
                .place = {json.value("x", 0.0), json.value("y", 0.0)},
                .width = json.value("width", 0.0),
                .height = json.value("height", 0.0),
                .degrees = json.value("rotation", 0.0),
                .tile = json.value("gid", kNothing),
                .from_template = json.contains("template")};
  if (json.value("ellipse", false)) object.form = Object::Form::kEllipse;
  for (const auto& [key, form] : {std::pair("polygon", Object::Form::kPolygon),
                                  std::pair("polyline", Object::Form::kPolyline)}) {
    for (const Json& point : Member(json, key)) {
      object.form = form;
      object.points.push_back({point.at("x").get<double>(), point.at("y").get<double>()});
    }
  }
  return object;
}

absl::Status AddJsonSheets(const Json& parent, const Sheet& group, int depth, Document& document) {
  if (depth > kMaxGroupDepth)
    return Invalid("groups nest deeper than the limit of %d", kMaxGroupDepth);
  for (const Json& layer : Member(parent, "layers")) {
    const std::string type = layer.value("type", "tilelayer");
    Sheet sheet{.name = layer.value("name", ""),
                .group = depth == 0 ? "" : group.group + group.name + "/",
                .offset = {group.offset.x + layer.value("offsetx", 0.0),
                           group.offset.y + layer.value("offsety", 0.0)}};
    if (type == "group") WAYFARER_TRY(AddJsonSheets(layer, sheet, depth + 1, document));
    if (type == "group" || type == "imagelayer") continue;
    if (type != "tilelayer" && type != "objectgroup")
      return Invalid("layer %s is of the unknown type %s", Quoted(sheet.name), Quoted(type));
    if (type == "tilelayer" && !document.infinite) sheet.chunks.push_back(JsonChunk(layer, layer));
    for (const Json& chunk : Member(layer, "chunks"))
      sheet.chunks.push_back(JsonChunk(chunk, layer));
    for (const Json& object : Member(layer, "objects")) sheet.objects.push_back(JsonObject(object));
    document.sheets.push_back(std::move(sheet));
  }
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<Tileset> ParseJsonTileset(absl::string_view text) {
  return ReadJson(text, "Tiled tileset",
                  [](const Json& json) -> absl::StatusOr<Tileset> { return JsonTileset(json); });
}

}  // namespace tiled

absl::StatusOr<Level> ReadTiledJson(absl::string_view text, const std::filesystem::path& folder) {
  return ReadJson(text, "Tiled map", [&](const Json& map) -> absl::StatusOr<Level> {
    if (!map.contains("layers"))
      return Invalid("is JSON, but neither a Tiled map nor an LDtk project");
    tiled::Document document{.orientation = map.value("orientation", "orthogonal"),
                             .infinite = map.value("infinite", false),
                             .width = map.at("width").get<int64_t>(),
                             .height = map.at("height").get<int64_t>(),
                             .tile_width = map.at("tilewidth").get<double>(),
                             .tile_height = map.at("tileheight").get<double>()};
    for (const Json& tileset : Member(map, "tilesets"))
      document.tilesets.push_back(tiled::JsonTileset(tileset));
    WAYFARER_TRY(tiled::AddJsonSheets(map, {}, 0, document));
    return tiled::LevelOf(std::move(document), folder);
  });
}

}  // namespace wayfarer::client
