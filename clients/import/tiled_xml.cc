#include <pugixml.hpp>

#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "clients/import/readers.h"
#include "clients/import/tiled.h"
#include "core/status.h"

namespace wayfarer::client {
namespace tiled {
namespace {

using pugi::xml_node;

absl::StatusOr<xml_node> XmlRoot(absl::string_view text, const char* name,
                                 pugi::xml_document& xml) {
  if (const pugi::xml_parse_result result = xml.load_buffer(text.data(), text.size()); !result) {
    return Invalid("line %d: is not valid XML: %s",
                   1 + std::ranges::count(text.substr(0, result.offset), '\n'),
                   result.description());
  }
  if (const xml_node root = xml.child(name)) return root;
  return Invalid("holds a %s, not a Tiled %s", Quoted(xml.document_element().name()), name);
}

// Tiled 1.9 wrote "class", and all other versions "type".
std::string XmlClass(xml_node node) {
  return node.attribute("type").as_string(node.attribute("class").value());
}

Properties XmlProperties(xml_node owner) {
  Properties properties;
  for (const xml_node property : owner.child("properties").children("property")) {
    properties[property.attribute("name").value()] =
        property.attribute("value").as_string(property.child_value());
  }
  return properties;
}

Tileset XmlTileset(xml_node node) {
  Tileset tileset{.first = node.attribute("firstgid").as_uint(1),
                  .source = node.attribute("source").value(),
                  .alignment = node.attribute("objectalignment").value()};
  for (const xml_node tile : node.children("tile")) {
    tileset.tiles[tile.attribute("id").as_uint()] = {{XmlClass(tile)}, XmlProperties(tile)};
  }
  return tileset;
}

// `size` has the place and size, and `tiles` the tiles, in the encoding that `form` has.
Chunk XmlChunk(const Chunk& form, xml_node size, xml_node tiles) {
  Chunk chunk{.x = size.attribute("x").as_llong(),
              .y = size.attribute("y").as_llong(),
              .width = size.attribute("width").as_llong(),
              .height = size.attribute("height").as_llong(),
              .encoding = form.encoding,
              .compression = form.compression,
              .text = tiles.child_value()};
  for (const xml_node tile : tiles.children("tile")) {
    chunk.numbers.push_back(tile.attribute("gid").as_uint());
  }
  return chunk;
}

absl::StatusOr<Object> XmlObject(xml_node node) {
  Object object{.name = node.attribute("name").value(),
                .type = XmlClass(node),
                .properties = XmlProperties(node),
                .place = {node.attribute("x").as_double(), node.attribute("y").as_double()},
                .width = node.attribute("width").as_double(),
                .height = node.attribute("height").as_double(),
                .degrees = node.attribute("rotation").as_double(),
                .tile = node.attribute("gid").as_uint(),
                .from_template = !node.attribute("template").empty()};
  if (node.child("ellipse")) object.form = Object::Form::kEllipse;
  for (const auto& [tag, form] : {std::pair("polygon", Object::Form::kPolygon),
                                  std::pair("polyline", Object::Form::kPolyline)}) {
    for (const absl::string_view point :
         absl::StrSplit(node.child(tag).attribute("points").value(), ' ', absl::SkipEmpty())) {
      object.form = form;
      const std::pair<absl::string_view, absl::string_view> parts = absl::StrSplit(point, ',');
      auto& [x, y] = object.points.emplace_back();
      if (!absl::SimpleAtod(parts.first, &x) || !absl::SimpleAtod(parts.second, &y)) {
        return Invalid("%s is no point of a %s", Quoted(point), tag);
      }
    }
  }
  return object;
}

absl::Status AddXmlLayers(xml_node parent, const Group& group, Document& document) {
  for (const xml_node node : parent.children()) {
    const absl::string_view tag = node.name();
    const char* name = node.attribute("name").value();
    const Position offset = {group.offset.x + node.attribute("offsetx").as_double(),
                             group.offset.y + node.attribute("offsety").as_double()};
    if (tag == "group") {
      WAYFARER_ASSIGN(const std::string path, GroupPath(group.path, name));
      WAYFARER_TRY(AddXmlLayers(node, {path, offset}, document));
    } else if (tag == "layer" || tag == "objectgroup") {
      RawLayer& layer = document.layers.emplace_back(RawLayer{name, group.path, offset});
      const xml_node data = node.child("data");
      const Chunk form{.encoding = data.attribute("encoding").value(),
                       .compression = data.attribute("compression").value()};
      if (tag == "layer" && !document.infinite) layer.chunks.push_back(XmlChunk(form, node, data));
      for (const xml_node chunk : data.children("chunk")) {
        layer.chunks.push_back(XmlChunk(form, chunk, chunk));
      }
      for (const xml_node object : node.children("object")) {
        WAYFARER_ASSIGN(layer.objects.emplace_back(), XmlObject(object));
      }
    }
  }
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<Tileset> ParseXmlTileset(absl::string_view text) {
  pugi::xml_document xml;
  WAYFARER_ASSIGN(const xml_node root, XmlRoot(text, "tileset", xml));
  return XmlTileset(root);
}

}  // namespace tiled

absl::StatusOr<Level> ReadTiledXml(absl::string_view text, ReadLinked read_linked) {
  pugi::xml_document xml;
  WAYFARER_ASSIGN(const pugi::xml_node map, tiled::XmlRoot(text, "map", xml));
  tiled::Document document{.orientation = map.attribute("orientation").as_string("orthogonal"),
                           .infinite = map.attribute("infinite").as_bool(),
                           .width = map.attribute("width").as_llong(),
                           .height = map.attribute("height").as_llong(),
                           .tile_width = map.attribute("tilewidth").as_double(),
                           .tile_height = map.attribute("tileheight").as_double()};
  for (const pugi::xml_node tileset : map.children("tileset")) {
    document.tilesets.push_back(tiled::XmlTileset(tileset));
  }
  WAYFARER_TRY(tiled::AddXmlLayers(map, {}, document));
  return tiled::LevelOf(std::move(document), read_linked);
}

}  // namespace wayfarer::client
