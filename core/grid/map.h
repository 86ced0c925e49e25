#pragma once

#include <optional>
#include <string>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "core/grid/bit_grid.h"
#include "core/grid/movement.h"
#include "core/grid/terrain.h"
#include "core/grid/world_transform.h"

namespace wayfarer {

// Cells that a request may close by name. In the stored map a door is open.
struct Door {
  std::string name;
  Rect rect;
};

// Everything that a map is made of, unchecked.
struct MapSpec {
  BitGrid open;
  Terrain terrain;
  DiagonalRule diagonal = DiagonalRule::kStrict;
  std::vector<Link> links;
  std::vector<Door> doors;
  WorldTransform transform;
  std::vector<int> indexed_sizes;  // Agent sizes, besides 1, that get the fast indexes.
};

struct MapEdit {
  enum class Kind : uint8_t { kBlock, kOpen, kSetCost };

  Kind kind = Kind::kBlock;
  Rect rect;
  double cost = 1;  // For kSetCost.
};

// A valid map. Immutable, so any thread may read it.
class Map {
 public:
  static constexpr int kMaxSide = 8192;
  static constexpr int kMaxAgentSize = 64;
  static constexpr size_t kMaxIndexedSizes = 8;
  static constexpr size_t kMaxDoors = 4096;
  static constexpr int64_t kMaxDoorCells = 1 << 20;
  static constexpr int64_t kMaxEditedCells = 1 << 30;  // In one call of Edited().
  static constexpr size_t kMaxLinks = 65536;
  static constexpr double kMaxLinkCost = 10'000;

  static absl::Status CheckSize(int64_t width, int64_t height);
  static absl::Status CheckAgentSize(int64_t size);

  // Opens the cells of every door.
  static absl::StatusOr<Map> Create(MapSpec spec);

  // This map after `edits`, applied in order.
  absl::StatusOr<Map> Edited(absl::Span<const MapEdit> edits) const;

  const MapSpec& spec() const { return spec_; }
  const BitGrid& open() const { return spec_.open; }
  int width() const { return open().width(); }
  int height() const { return open().height(); }
  size_t open_cells() const { return open_cells_; }
  const Terrain& terrain() const { return spec_.terrain; }
  DiagonalRule diagonal() const { return spec_.diagonal; }
  absl::Span<const Link> links() const { return spec_.links; }
  absl::Span<const Door> doors() const { return spec_.doors; }
  const WorldTransform& transform() const { return spec_.transform; }
  size_t bytes() const;

  // Whether every step costs its length and none cuts a corner: what jumping relies on.
  bool plain() const {
    return terrain().uniform() && links().empty() && diagonal() == DiagonalRule::kStrict;
  }

  // The door's index in doors().
  std::optional<uint32_t> FindDoor(absl::string_view name) const;

 private:
  Map() = default;

  MapSpec spec_;
  size_t open_cells_ = 0;
  absl::flat_hash_map<std::string, uint32_t> door_by_name_;
};

}  // namespace wayfarer
