// A Tiled map, as both its XML and its JSON form have it.
#pragma once

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "clients/import/level.h"
#include "clients/import/text_file.h"

namespace wayfarer::client::tiled {

// The tiles of a layer, or of one chunk of an infinite map's layer. It points into the parsed file.
struct Chunk {
  // Once its numbers are known to be in range.
  Rect rect(Cell origin = {}) const {
    return Rect::At(Cell{static_cast<int>(x), static_cast<int>(y)} - origin, width, height);
  }

  int64_t x = 0, y = 0, width = 0, height = 0;
  absl::string_view encoding;  // Empty if the tiles are in `numbers` and not in `text`.
  absl::string_view compression;
  absl::string_view text;
  std::vector<Code> numbers;
};

struct Object {
  enum class Form : uint8_t { kBox, kEllipse, kPolygon, kPolyline };

  std::string name, type;
  Properties properties;
  Form form = Form::kBox;
  Position place;
  double width = 0, height = 0, degrees = 0;
  std::vector<Position> points;
  Code tile = kNothing;
  bool from_template = false;
};

// What nested groups pass on to the layers in them.
struct Group {
  std::string path;  // As Layer::group.
  Position offset;
};

// A layer of tiles or of objects.
struct RawLayer {
  std::string name;
  std::string group;
  Position offset;  // With those of its groups.
  std::vector<Chunk> chunks;
  std::vector<Object> objects;
};

struct Tileset {
  Code first = 1;
  std::string source;  // The file that has the rest, if any.
  std::string alignment;
  std::map<Code, Meaning> tiles;  // By id. The name is the tile's class, if it has one.
};

// By first id, downward: lower_bound finds a tile's.
using Tilesets = std::map<Code, Tileset, std::greater<>>;

Meaning MeaningOfTile(const Tilesets& tilesets, Code id);

struct Document {
  std::string orientation;
  bool infinite = false;
  int64_t width = 0, height = 0;
  double tile_width = 0, tile_height = 0;
  std::vector<Tileset> tilesets;
  std::vector<RawLayer> layers;
};

absl::StatusOr<Level> LevelOf(Document document, ReadLinked read_linked);

// The layer's objects, in grid units from the corner of `bounds`, with what their tiles give them.
// Adds the bytes that they take from their tiles to `inherited_bytes`.
absl::StatusOr<std::vector<Shape>> ShapesOf(const RawLayer& layer, const Document& document,
                                            const Tilesets& tilesets, const Rect& bounds,
                                            size_t& inherited_bytes);

// Its global tile ids, without the flags for flipping and rotating. The size must be checked.
absl::StatusOr<std::vector<Code>> Decode(Chunk chunk);
constexpr Code WithoutFlags(Code id) { return id & 0x0FFF'FFFF; }

absl::StatusOr<Tileset> ParseXmlTileset(absl::string_view text);
absl::StatusOr<Tileset> ParseJsonTileset(absl::string_view text);

}  // namespace wayfarer::client::tiled
