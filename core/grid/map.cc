#include "core/grid/map.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/status.h"

namespace wayfarer {
namespace {

constexpr size_t kMaxDoorName = 128;

absl::Status CheckInside(const BitGrid& grid, const Rect& rect, absl::string_view list, size_t i) {
  if (!rect.empty() && rect.ClippedTo(grid.bounds()) == rect) return absl::OkStatus();
  return Invalid("%s[%d]: %d x %d cells at (%d, %d) do not lie inside the map of %d x %d", list, i,
                 rect.width(), rect.height(), rect.left, rect.top, grid.width(), grid.height());
}

absl::Status CheckLinks(const MapSpec& spec) {
  if (spec.links.size() > Map::kMaxLinks) {
    return Invalid("links: %d are given; the limit is %d", spec.links.size(), Map::kMaxLinks);
  }
  for (size_t i = 0; i < spec.links.size(); ++i) {
    const Link& link = spec.links[i];
    for (const Cell end : {link.from, link.to}) {
      if (spec.open.Contains(end)) continue;
      return Invalid("links[%d]: (%d, %d) is outside the map of %d x %d", i, end.x, end.y,
                     spec.open.width(), spec.open.height());
    }
    if (!(link.cost >= 0 && link.cost <= Map::kMaxLinkCost)) {
      return Invalid("links[%d]: cost %g is not between 0 and %g", i, link.cost, Map::kMaxLinkCost);
    }
  }
  return absl::OkStatus();
}

absl::Status CheckDoors(const MapSpec& spec) {
  if (spec.doors.size() > Map::kMaxDoors) {
    return Invalid("doors: %d are given; the limit is %d", spec.doors.size(), Map::kMaxDoors);
  }
  int64_t cells = 0;
  for (size_t i = 0; i < spec.doors.size(); ++i) {
    const Door& door = spec.doors[i];
    if (door.name.empty() || door.name.size() > kMaxDoorName) {
      return Invalid("doors[%d]: the name has %d bytes; it needs 1 to %d", i, door.name.size(),
                     kMaxDoorName);
    }
    WAYFARER_TRY(CheckInside(spec.open, door.rect, "doors", i));
    cells += door.rect.area();
  }
  if (cells > Map::kMaxDoorCells) {
    return Invalid("doors: cover %d cells in all; the limit is %d", cells, Map::kMaxDoorCells);
  }
  return absl::OkStatus();
}

absl::Status CheckTransform(const WorldTransform& transform) {
  constexpr double kLargest = 1e12;
  constexpr double kSmallestCell = 1e-6;
  if (!(std::abs(transform.origin.x) <= kLargest && std::abs(transform.origin.y) <= kLargest)) {
    return Invalid("origin: (%g, %g) is not within %g of zero", transform.origin.x,
                   transform.origin.y, kLargest);
  }
  if (!(transform.cell_size >= kSmallestCell && transform.cell_size <= kLargest)) {
    return Invalid("cell_size: %g is not between %g and %g", transform.cell_size, kSmallestCell,
                   kLargest);
  }
  return absl::OkStatus();
}

absl::Status CheckIndexedSizes(absl::Span<const int> sizes) {
  if (sizes.size() > Map::kMaxIndexedSizes) {
    return Invalid("agent_sizes: %d are given; the limit is %d", sizes.size(),
                   Map::kMaxIndexedSizes);
  }
  absl::Status status;
  for (const int size : sizes) status.Update(Map::CheckAgentSize(size));
  return status;
}

}  // namespace

absl::Status Map::CheckSize(int64_t width, int64_t height) {
  if (std::min(width, height) >= 1 && std::max(width, height) <= kMaxSide) return absl::OkStatus();
  return Invalid("the map is %d x %d cells; width and height must be between 1 and %d", width,
                 height, kMaxSide);
}

absl::Status Map::CheckAgentSize(int64_t size) {
  if (size >= 1 && size <= kMaxAgentSize) return absl::OkStatus();
  return Invalid("agent size %d is not between 1 and %d", size, kMaxAgentSize);
}

absl::StatusOr<Map> Map::Create(MapSpec spec) {
  absl::Status status = CheckSize(spec.open.width(), spec.open.height());
  status.Update(CheckLinks(spec));
  status.Update(CheckDoors(spec));
  status.Update(CheckTransform(spec.transform));
  status.Update(CheckIndexedSizes(spec.indexed_sizes));
  if (!status.ok()) return status;

  Map map;
  for (uint32_t i = 0; i < spec.doors.size(); ++i) {
    const Door& door = spec.doors[i];
    if (!map.door_by_name_.emplace(door.name, i).second) {
      return Invalid("doors[%d]: the name %s is used twice", i, Quoted(door.name));
    }
    spec.open.Fill(door.rect, true);
  }
  if (spec.terrain.uniform()) spec.terrain = Terrain(spec.open.width(), spec.open.height());
  std::vector<int>& sizes = spec.indexed_sizes;
  std::erase(sizes, 1);
  std::ranges::sort(sizes);
  sizes.erase(std::unique(sizes.begin(), sizes.end()), sizes.end());
  map.open_cells_ = spec.open.Count();
  map.spec_ = std::move(spec);
  return map;
}

absl::StatusOr<Map> Map::Edited(absl::Span<const MapEdit> edits) const {
  Map map = *this;
  Terrain& terrain = map.spec_.terrain;
  int64_t cells = 0;
  bool painted = false;
  for (size_t i = 0; i < edits.size(); ++i) {
    const MapEdit& edit = edits[i];
    WAYFARER_TRY(CheckInside(open(), edit.rect, "edits", i));
    if ((cells += edit.rect.area()) > kMaxEditedCells) {
      return Invalid("edits[%d]: passes the limit of %d cells that one write may touch", i,
                     kMaxEditedCells);
    }
    if (edit.kind == MapEdit::Kind::kSetCost) {
      if (terrain.factors().size() == Terrain::kMaxKinds && !terrain.Has(edit.cost)) {
        terrain.Compact();
        cells += open().area();
      }
      WAYFARER_TRY(Within(absl::StrFormat("edits[%d]", i), terrain.Paint(edit.rect, edit.cost)));
      painted = true;
      continue;
    }
    for (const Door& door : doors()) {
      if (edit.kind != MapEdit::Kind::kBlock || !door.rect.Overlaps(edit.rect)) continue;
      return Invalid("edits[%d]: blocks the door %s; close it in requests instead", i,
                     Quoted(door.name));
    }
    map.spec_.open.Fill(edit.rect, edit.kind == MapEdit::Kind::kOpen);
  }
  if (painted) terrain.Compact();
  map.open_cells_ = map.open().Count();
  return map;
}

size_t Map::bytes() const {
  return open().bytes() + terrain().kinds().size() + links().size() * sizeof(Link) +
         doors().size() * 2 * sizeof(Door);
}

std::optional<uint32_t> Map::FindDoor(absl::string_view name) const {
  const auto found = door_by_name_.find(name);
  if (found == door_by_name_.end()) return std::nullopt;
  return found->second;
}

}  // namespace wayfarer
