#include "clients/import/tiled.h"

#include <cmath>
#include <numbers>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "clients/import/shapes.h"
#include "clients/import/text_file.h"
#include "core/grid/map.h"
#include "core/status.h"

namespace wayfarer::client::tiled {
namespace {

using Tilesets =
    std::map<Code, Tileset, std::greater<>>;  // By first id: lower_bound finds a tile's.

absl::StatusOr<Tileset> ReadTileset(const std::filesystem::path& path) {
  WAYFARER_ASSIGN(const std::string text, ReadFile(path));
  const bool xml = text.find('<') < text.find('{');
  return Within(path.string(), xml ? ParseXmlTileset(text) : ParseJsonTileset(text));
}

// A tileset that cannot be read matters only to those who ask for properties.
Tilesets LoadTilesets(const std::vector<Tileset>& listed, const std::filesystem::path& folder,
                      Level& level) {
  Tilesets tilesets;
  for (const Tileset& tileset : listed) {
    const auto read = tileset.source.empty() ? tileset : ReadTileset(folder / tileset.source);
    level.legend_status.Update(read.status());
    tilesets[tileset.first] = read.value_or(Tileset());
  }
  return tilesets;
}

Meaning MeaningOfTile(const Tilesets& tilesets, Code id) {
  Meaning meaning;
  if (const auto set = tilesets.lower_bound(id); set != tilesets.end()) {
    const auto tile = set->second.tiles.find(id - set->first);
    if (tile != set->second.tiles.end()) meaning = tile->second;
  }
  std::erase(meaning.names, "");
  meaning.names.push_back(absl::StrCat(id));
  return meaning;
}

// The cells that the map spans. Checks all sizes, before anything is inflated.
absl::StatusOr<Rect> BoundsOf(const Document& document) {
  constexpr int64_t kMostTiles = int64_t{4} * Map::kMaxSide * Map::kMaxSide;
  constexpr int64_t kFarthest = 1 << 29;
  int64_t tiles = 0;
  Rect all;
  for (const Sheet& sheet : document.sheets) {
    for (const Chunk& chunk : sheet.chunks) {
      WAYFARER_TRY(
          Within("layer " + Quoted(sheet.name), Map::CheckSize(chunk.width, chunk.height)));
      if (std::min(chunk.x, chunk.y) < -kFarthest || std::max(chunk.x, chunk.y) > kFarthest)
        return Invalid("a chunk lies at %d,%d, past the limit of %d", chunk.x, chunk.y, kFarthest);
      const Rect rect = chunk.rect();
      if (!document.infinite && rect != Rect::At({}, document.width, document.height)) {
        return Invalid("layer %s is %d x %d, but the map is %d x %d", Quoted(sheet.name),
                       chunk.width, chunk.height, document.width, document.height);
      }
      all = tiles == 0 ? rect
                       : Rect{std::min(all.left, rect.left), std::min(all.top, rect.top),
                              std::max(all.right, rect.right), std::max(all.bottom, rect.bottom)};
      tiles += chunk.width * chunk.height;
    }
  }
  if (tiles > kMostTiles)
    return Invalid("the layers have %d tiles in all, and the limit is %d", tiles, kMostTiles);
  const bool by_chunks = document.infinite && tiles > 0;
  WAYFARER_TRY(by_chunks ? Map::CheckSize(all.width(), all.height())
                         : Map::CheckSize(document.width, document.height));
  return by_chunks ? all : Rect::At({}, document.width, document.height);
}

// Where in its box a tile object is anchored, from 0 to 1 each way.
Position AnchorOf(const Tilesets& tilesets, Code tile, bool isometric) {
  const auto set = tilesets.lower_bound(tile);
  std::string name = set == tilesets.end() ? "" : set->second.alignment;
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
  if (object.form != Object::Form::kEllipse)
    return BoxOutline({-anchor.x * width, -anchor.y * height}, width, height);
  constexpr int kSides = 64;
  std::vector<Position> outline;
  for (int i = 0; i < kSides; ++i) {
    const double angle = 2 * std::numbers::pi * i / kSides;
    outline.push_back({width * (1 + std::cos(angle)) / 2, height * (1 + std::sin(angle)) / 2});
  }
  return outline;
}

Shape ShapeOf(const Object& object, const Sheet& sheet, const Document& document,
              const Tilesets& tilesets, const Rect& bounds) {
  const bool isometric = document.orientation == "isometric";
  const Code tile = WithoutFlags(object.tile);
  const Meaning inherited = MeaningOfTile(tilesets, tile);
  Shape shape{
      .name = object.name,
      .type = object.type.empty() && inherited.names.size() > 1 ? inherited.names[0] : object.type,
      .properties = object.properties,
      .outline =
          OutlineOf(object, tile == kNothing ? Position() : AnchorOf(tilesets, tile, isometric)),
      .filled = object.form != Object::Form::kPolyline};
  shape.properties.insert(inherited.properties.begin(), inherited.properties.end());
  if (object.from_template) shape.flaw = "an object comes from a template; detach it in Tiled";
  const double sine = std::sin(object.degrees * std::numbers::pi / 180);
  const double cosine = std::cos(object.degrees * std::numbers::pi / 180);
  // An isometric map measures both of its axes in tile heights.
  const double cell_width = isometric ? document.tile_height : document.tile_width;
  for (Position& p : shape.outline) {
    p = {(sheet.offset.x + object.place.x + p.x * cosine - p.y * sine) / cell_width - bounds.left,
         (sheet.offset.y + object.place.y + p.x * sine + p.y * cosine) / document.tile_height -
             bounds.top};
    if (!std::isfinite(p.x + p.y)) shape.flaw = "an object's place or size is not a finite number";
  }
  return shape;
}

void ApplyLayerConventions(Level& level) {
  const auto is_walls = [](const Layer& layer) { return NamesWalls(layer.name); };
  if (std::ranges::count_if(level.layers, is_walls) != 1) return;
  const Layer& walls = *std::ranges::find_if(level.layers, is_walls);
  level.blocked_by_convention = absl::StrCat("layer:", walls.group, walls.name);
}

}  // namespace

absl::StatusOr<Level> LevelOf(Document document, const std::filesystem::path& folder) {
  if (document.orientation != "orthogonal" && document.orientation != "isometric") {
    return Invalid("the map is %s; only orthogonal and isometric maps have a square grid",
                   Quoted(document.orientation));
  }
  if (!(document.tile_width > 0 && document.tile_height > 0))
    return Invalid("tiles are %g x %g pixels", document.tile_width, document.tile_height);
  WAYFARER_ASSIGN(const Rect bounds, BoundsOf(document));
  Level level{.width = bounds.width(), .height = bounds.height()};
  const bool square =
      document.orientation == "orthogonal" && document.tile_width == document.tile_height;
  const double size = square ? document.tile_width : 1;
  level.transform = {{bounds.left * size, bounds.top * size}, size};
  if (!square)
    level.notes.emplace_back("tiles are not square on screen, so the world is measured in tiles");

  Tilesets tilesets = LoadTilesets(document.tilesets, folder, level);
  for (Sheet& sheet : document.sheets) {
    Layer& layer = level.layers.emplace_back(Layer{sheet.name, sheet.group});
    for (Chunk& chunk : sheet.chunks) {
      const Rect rect = chunk.rect({bounds.left, bounds.top});
      WAYFARER_ASSIGN(auto codes, Within("layer " + Quoted(sheet.name), Decode(std::move(chunk))));
      layer.patches.push_back({rect, std::move(codes)});
    }
    if (!layer.patches.empty() && sheet.offset != Position())
      level.notes.push_back("layer " + Quoted(sheet.name) +
                            " is drawn with an offset, which moves no cell");
    for (const Object& object : sheet.objects)
      layer.shapes.push_back(ShapeOf(object, sheet, document, tilesets, bounds));
  }
  level.legend = [tilesets = std::move(tilesets)](Code id) { return MeaningOfTile(tilesets, id); };
  ApplyLayerConventions(level);
  return level;
}

}  // namespace wayfarer::client::tiled
