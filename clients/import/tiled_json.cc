#include "clients/import/json_file.h"
#include "clients/import/readers.h"
#include "clients/import/tiled.h"

namespace wayfarer::client {
namespace tiled {
namespace {

std::string JsonClass(const Json& json) { return json.value("type", json.value("class", "")); }

Properties JsonProperties(const Json& owner) {
  Properties properties;
  for (const Json& property : Member(owner, "properties")) {
    properties[property.at("name").get<std::string>()] = ScalarText(Member(property, "value"));
  }
  return properties;
}

Tileset JsonTileset(const Json& json) {
  Tileset tileset{.first = WholeNumber(json, "firstgid", Code{1}),
                  .source = json.value("source", ""),
                  .alignment = json.value("objectalignment", "")};
  for (const Json& tile : Member(json, "tiles")) {
    tileset.tiles[WholeNumber<Code>(tile.at("id"))] = {{JsonClass(tile)}, JsonProperties(tile)};
  }
  return tileset;
}

Chunk JsonChunk(const Json& json, const Json& layer) {
  const auto text_of = [&](const char* name, absl::string_view if_absent) -> absl::string_view {
    return layer.contains(name) ? layer[name].get_ref<const std::string&>() : if_absent;
  };
  Chunk chunk{.x = WholeNumber(json, "x", 0),
              .y = WholeNumber(json, "y", 0),
              .width = WholeNumber<int>(json.at("width")),
              .height = WholeNumber<int>(json.at("height")),
              .compression = text_of("compression", "")};
  if (const Json& data = json.at("data"); data.is_string()) {
    chunk.encoding = text_of("encoding", "base64");
    chunk.text = data.get_ref<const std::string&>();
  } else {
    chunk.numbers = WholeNumbers<Code>(data);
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
                .tile = WholeNumber(json, "gid", kNothing),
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

absl::Status AddJsonLayers(const Json& parent, const Group& group, Document& document) {
  for (const Json& json : Member(parent, "layers")) {
    const std::string type = json.value("type", "tilelayer");
    const std::string name = json.value("name", "");
    const Position offset = {group.offset.x + json.value("offsetx", 0.0),
                             group.offset.y + json.value("offsety", 0.0)};
    if (type == "group") {
      WAYFARER_ASSIGN(const std::string path, GroupPath(group.path, name));
      WAYFARER_TRY(AddJsonLayers(json, {path, offset}, document));
    } else if (type == "tilelayer" || type == "objectgroup") {
      RawLayer& layer = document.layers.emplace_back(RawLayer{name, group.path, offset});
      if (type == "tilelayer" && !document.infinite) layer.chunks.push_back(JsonChunk(json, json));
      for (const Json& chunk : Member(json, "chunks")) {
        layer.chunks.push_back(JsonChunk(chunk, json));
      }
      for (const Json& object : Member(json, "objects")) {
        layer.objects.push_back(JsonObject(object));
      }
    } else if (type != "imagelayer") {
      return Invalid("layer %s is of the unknown type %s", Quoted(name), Quoted(type));
    }
  }
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<Tileset> ParseJsonTileset(absl::string_view text) {
  return ReadJson(text, "Tiled tileset",
                  [](const Json& json) -> absl::StatusOr<Tileset> { return JsonTileset(json); });
}

}  // namespace tiled

absl::StatusOr<Level> ReadTiledJson(absl::string_view text, ReadLinked read_linked) {
  return ReadJson(text, "Tiled map", [&](const Json& map) -> absl::StatusOr<Level> {
    if (!map.contains("layers")) {
      return Invalid("is JSON, but neither a Tiled map nor an LDtk project");
    }
    tiled::Document document{.orientation = map.value("orientation", "orthogonal"),
                             .infinite = map.value("infinite", false),
                             .width = WholeNumber<int>(map.at("width")),
                             .height = WholeNumber<int>(map.at("height")),
                             .tile_width = map.at("tilewidth").get<double>(),
                             .tile_height = map.at("tileheight").get<double>()};
    for (const Json& tileset : Member(map, "tilesets")) {
      document.tilesets.push_back(tiled::JsonTileset(tileset));
    }
    WAYFARER_TRY(tiled::AddJsonLayers(map, {}, document));
    return tiled::LevelOf(std::move(document), read_linked);
  });
}

}  // namespace wayfarer::client
