// What a map file holds, whatever its format, before anyone has said what is blocked.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "core/grid/map.h"

namespace wayfarer::client {

// Stands for a tile, colour, character or number. Level::legend tells which.
using Code = uint32_t;
inline constexpr Code kNothing = 0;

using Properties = std::map<std::string, std::string>;

// Limits on what a small file can unfold into.
inline constexpr int64_t kMostLayerCells = int64_t{4} * Map::kMaxSide * Map::kMaxSide;  // In all.
inline constexpr size_t kLongestGroup = 1024;  // The names of nested groups, with their slashes.

struct Meaning {
  std::vector<std::string> names;  // Not empty. The first is the one to show.
  Properties properties;
};

// Cells of a layer, row by row. They lie inside the level.
struct Patch {
  Rect rect;
  std::vector<Code> codes;
};

// A Tiled object or an LDtk entity.
struct Shape {
  std::string name;
  std::string type;
  Properties properties;
  std::vector<Position> outline;  // In grid units. Not empty.
  bool filled = true;
  std::string flaw;  // If not empty, why the outline cannot be relied on.
};

struct Layer {
  std::string selector() const { return "layer:" + group + name; }

  std::string name;
  std::string group;  // Such as "Dungeon/Floor 1/"; empty at the top.
  std::vector<Patch> patches;
  std::vector<Shape> shapes;
};

struct Level {
  int width = 0;
  int height = 0;
  WorldTransform transform;
  std::vector<Layer> layers;  // One without a name, if the format has no layers.
  std::function<Meaning(Code)> legend;
  absl::Status legend_status;  // Why properties are missing from the legend, if any are.

  // What the format's conventions settle, as selectors.
  std::optional<std::string> blocked_by_convention;
  std::map<std::string, double> costs_by_convention;

  std::vector<std::string> notes;  // For the user, on what did not carry over as it was.
};

// How many cells of the layer have each code. It may leave out codes once it has `enough`.
std::map<Code, int64_t> CountCodes(const Layer& layer, size_t enough = 1 << 16);

// The `group` of what lies in the group `name`, which itself lies in `outer`.
absl::StatusOr<std::string> GroupPath(const std::string& outer, absl::string_view name);

// For Level::notes.
std::string OffsetNote(const Layer& layer);

// Whether this is a name like Collision or Walls.
bool NamesWalls(absl::string_view name);

// The selectors that would pick something, one to a line, with counts.
std::string Inventory(const Level& level);

}  // namespace wayfarer::client
