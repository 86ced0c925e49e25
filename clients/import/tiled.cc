#include "clients/import/tiled.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "clients/import/shapes.h"
#include "core/status.h"

namespace wayfarer::client::tiled {
namespace {

absl::StatusOr<Tileset> ReadTileset(const std::string& path, ReadLinked read_linked) {
  WAYFARER_ASSIGN(const std::string text, read_linked(path));
  const bool xml = text.find('<') < text.find('{');
  return Within(path, xml ? ParseXmlTileset(text) : ParseJsonTileset(text));
}

// A tileset that cannot be read matters only to those who ask for properties.
Tilesets LoadTilesets(const std::vector<Tileset>& listed, ReadLinked read_linked, Level& level) {
  Tilesets tilesets;
  for (const Tileset& tileset : listed) {
    const auto read = tileset.source.empty() ? tileset : ReadTileset(tileset.source, read_linked);
    level.legend_status.Update(read.status());
    tilesets[tileset.first] = read.value_or(Tileset());
  }
  return tilesets;
}

// The cells that the map spans. Checks all sizes, before anything is inflated.
absl::StatusOr<Rect> BoundsOf(const Document& document) {
  constexpr int64_t kFarthest = 1 << 29;
  int64_t tiles = 0;
  Rect all;
  for (const RawLayer& layer : document.layers) {
    for (const Chunk& chunk : layer.chunks) {
      WAYFARER_TRY(
          Within("layer " + Quoted(layer.name), Map::CheckSize(chunk.width, chunk.height)));
      if (std::min(chunk.x, chunk.y) < -kFarthest || std::max(chunk.x, chunk.y) > kFarthest) {
        return Invalid("a chunk lies at %d,%d, past the limit of %d", chunk.x, chunk.y, kFarthest);
      }
      if (!document.infinite && (chunk.x != 0 || chunk.y != 0 || chunk.width != document.width ||
                                 chunk.height != document.height)) {
        return Invalid("layer %s is %d x %d, but the map is %d x %d", Quoted(layer.name),
                       chunk.width, chunk.height, document.width, document.height);
      }
      all = BoxAround(all, chunk.rect());
      tiles += chunk.width * chunk.height;
    }
  }
  if (tiles > kMostLayerCells) {
    return Invalid("the layers have %d tiles in all, and the limit is %d", tiles, kMostLayerCells);
  }
  const bool by_chunks = document.infinite && tiles > 0;
  WAYFARER_TRY(by_chunks ? Map::CheckSize(all.width(), all.height())
                         : Map::CheckSize(document.width, document.height));
  return by_chunks ? all : Rect::At({}, document.width, document.height);
}

void ApplyLayerConventions(Level& level) {
  const auto is_walls = [](const Layer& layer) { return NamesWalls(layer.name); };
  if (std::ranges::count_if(level.layers, is_walls) != 1) return;
  level.blocked_by_convention = std::ranges::find_if(level.layers, is_walls)->selector();
}

}  // namespace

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

absl::StatusOr<Level> LevelOf(Document document, ReadLinked read_linked) {
  if (document.orientation != "orthogonal" && document.orientation != "isometric") {
    return Invalid("the map is %s; only orthogonal and isometric maps have a square grid",
                   Quoted(document.orientation));
  }
  const auto is_length = [](double pixels) { return pixels > 0 && pixels <= INT32_MAX; };
  if (!is_length(document.tile_width) || !is_length(document.tile_height)) {
    return Invalid("tiles are %g x %g pixels", document.tile_width, document.tile_height);
  }
  WAYFARER_ASSIGN(const Rect bounds, BoundsOf(document));
  Level level{.width = bounds.width(), .height = bounds.height()};
  const bool square =
      document.orientation == "orthogonal" && document.tile_width == document.tile_height;
  const double size = square ? document.tile_width : 1;
  level.transform = {{bounds.left * size, bounds.top * size}, size};
  if (!square) {
    level.notes.emplace_back("tiles are not square on screen, so the world is measured in tiles");
  }

  Tilesets tilesets = LoadTilesets(document.tilesets, read_linked, level);
  size_t inherited_bytes = 0;
  for (RawLayer& raw : document.layers) {
    Layer& layer = level.layers.emplace_back(Layer{raw.name, raw.group});
    for (Chunk& chunk : raw.chunks) {
      const Rect rect = chunk.rect({bounds.left, bounds.top});
      WAYFARER_ASSIGN(auto codes, Within("layer " + Quoted(layer.name), Decode(std::move(chunk))));
      layer.patches.push_back({rect, std::move(codes)});
    }
    if (!layer.patches.empty() && raw.offset != Position()) {
      level.notes.push_back(OffsetNote(layer));
    }
    WAYFARER_ASSIGN(layer.shapes, ShapesOf(raw, document, tilesets, bounds, inherited_bytes));
  }
  level.legend = [tilesets = std::move(tilesets)](Code id) { return MeaningOfTile(tilesets, id); };
  ApplyLayerConventions(level);
  return level;
}

}  // namespace wayfarer::client::tiled
