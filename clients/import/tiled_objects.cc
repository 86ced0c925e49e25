#include <cmath>
#include <numbers>

#include "absl/strings/match.h"
#include "clients/import/shapes.h"
#include "clients/import/tiled.h"
#include "core/status.h"

namespace wayfarer::client::tiled {
namespace {

// Where in its box a tile object is anchored, from 0 to 1 each way.
Position AnchorOf(const Tilesets& tilesets, Code tile, bool isometric) {
  const auto set = tilesets.lower_bound(tile);
  absl::string_view name;
  if (set != tilesets.end()) name = set->second.alignment;
  if (name.empty() || name == "unspecified") name = isometric ? "bottom" : "bottomleft";
  const auto share = [&](const char* low, const char* high) {
    return absl::StrContains(name, low) ? 0 : absl::StrContains(name, high) ? 1 : 0.5;
  };
  return {share("left", "right"), share("top", "bottom")};
}

// In pixels from the object's place, before it is rotated.
std::vector<Position> OutlineOf(const Object& object, Position anchor) {
  if (!object.points.empty()) return object.points;
  const auto [width, height] = std::pair(object.width, object.height);
  if (object.form != Object::Form::kEllipse) {
    return BoxOutline({-anchor.x * width, -anchor.y * height}, width, height);
  }
  constexpr int kSides = 64;
  std::vector<Position> outline;
  for (int i = 0; i < kSides; ++i) {
    const double angle = 2 * std::numbers::pi * i / kSides;
    outline.push_back({width * (1 + std::cos(angle)) / 2, height * (1 + std::sin(angle)) / 2});
  }
  return outline;
}

size_t BytesOf(const Meaning& meaning) {
  size_t bytes = meaning.names[0].size();
  for (const auto& property : meaning.properties) {
    bytes += sizeof property + property.first.size() + property.second.size();
  }
  return bytes;
}

}  // namespace

absl::StatusOr<std::vector<Shape>> ShapesOf(const RawLayer& layer, const Document& document,
                                            const Tilesets& tilesets, const Rect& bounds,
                                            size_t& inherited_bytes) {
  const bool isometric = document.orientation == "isometric";
  // An isometric map measures both of its axes in tile heights.
  const double cell_width = isometric ? document.tile_height : document.tile_width;
  std::vector<Shape> shapes;
  for (const Object& object : layer.objects) {
    Shape& shape = shapes.emplace_back(Shape{object.name, object.type, object.properties});
    shape.filled = object.form != Object::Form::kPolyline;
    if (object.from_template) shape.flaw = "an object comes from a template; detach it in Tiled";
    Position anchor;
    if (const Code tile = WithoutFlags(object.tile); tile != kNothing) {
      Meaning inherited = MeaningOfTile(tilesets, tile);
      if ((inherited_bytes += BytesOf(inherited)) > kMostFileBytes) {
        return Invalid("objects take more than the limit of %d MiB of properties from their tiles",
                       kMostFileBytes >> 20);
      }
      if (shape.type.empty() && inherited.names.size() > 1) shape.type = inherited.names[0];
      shape.properties.merge(inherited.properties);
      anchor = AnchorOf(tilesets, tile, isometric);
    }
    const double sine = std::sin(object.degrees * std::numbers::pi / 180);
    const double cosine = std::cos(object.degrees * std::numbers::pi / 180);
    for (const auto [x, y] : OutlineOf(object, anchor)) {
      const Position pixel = {layer.offset.x + object.place.x + x * cosine - y * sine,
                              layer.offset.y + object.place.y + x * sine + y * cosine};
      shape.outline.push_back(
          {pixel.x / cell_width - bounds.left, pixel.y / document.tile_height - bounds.top});
    }
  }
  return shapes;
}

}  // namespace wayfarer::client::tiled
