#include "server/convert/maps.h"

#include <utility>

#include "core/grid/map_bits.h"
#include "core/grid/map_rows.h"
#include "server/convert/common.h"

namespace wayfarer::server {
namespace {

constexpr int kMostEdits = 65536;

absl::StatusOr<MapSpec> CellsFromProto(const v1::Map& map) {
  if (map.has_packed() == (map.rows_size() > 0)) {
    return Invalid("map: give the cells as either rows or packed; %s",
                   map.has_packed() ? "both are set" : "neither is set");
  }
  if (!map.has_packed()) {
    return Within("map.rows", SpecFromRows(std::vector<absl::string_view>(map.rows().begin(),
                                                                          map.rows().end())));
  }
  const v1::PackedCells& packed = map.packed();
  MapSpec spec;
  WAYFARER_ASSIGN(spec.open, Within("map.packed", OpenFromBits(packed.width(), packed.height(),
                                                               packed.blocked())));
  if (packed.terrain().empty() && packed.terrain_costs().empty()) return spec;
  WAYFARER_ASSIGN(
      spec.terrain,
      Within("map.packed.terrain",
             Terrain::FromKinds(packed.width(), packed.height(),
                                {packed.terrain().begin(), packed.terrain().end()},
                                {packed.terrain_costs().begin(), packed.terrain_costs().end()})));
  return spec;
}

absl::StatusOr<MapEdit> PatchFromProto(const v1::CostPatch& patch) {
  if (!patch.has_rect()) return Invalid("rect: is missing");
  WAYFARER_ASSIGN(const Rect rect, RectFromProto(patch.rect()));
  return MapEdit{MapEdit::Kind::kSetCost, rect, patch.cost()};
}

absl::StatusOr<MapEdit> EditFromProto(const v1::MapEdit& edit) {
  if (edit.has_set_cost()) return PatchFromProto(edit.set_cost());
  if (!edit.has_block() && !edit.has_open()) return Invalid("give one of block, open and set_cost");
  WAYFARER_ASSIGN(const Rect rect, RectFromProto(edit.has_block() ? edit.block() : edit.open()));
  return MapEdit{edit.has_block() ? MapEdit::Kind::kBlock : MapEdit::Kind::kOpen, rect};
}

absl::StatusOr<Door> DoorFromProto(const v1::Door& door) {
  if (!door.has_rect()) return Invalid("rect: is missing");
  WAYFARER_ASSIGN(const Rect rect, RectFromProto(door.rect()));
  return Door{door.name(), rect};
}

absl::StatusOr<Link> LinkFromProto(const v1::Link& link) {
  WAYFARER_ASSIGN(const Cell from, Measure().ToCell("start", link.start()));
  WAYFARER_ASSIGN(const Cell to, Measure().ToCell("end", link.end()));
  return Link{from, to, link.cost(), link.one_way()};
}

}  // namespace

absl::StatusOr<Map> MapFromProto(const v1::Map& map) {
  WAYFARER_TRY(CheckEnum("map.diagonal", map.diagonal(), v1::DiagonalRule_descriptor()));
  WAYFARER_ASSIGN(MapSpec spec, CellsFromProto(map));
  spec.diagonal = static_cast<DiagonalRule>(std::max(map.diagonal() - 1, 0));
  WAYFARER_ASSIGN(spec.doors,
                  EachFromProto("map.doors", map.doors(), Map::kMaxDoors, DoorFromProto));
  WAYFARER_ASSIGN(spec.links,
                  EachFromProto("map.links", map.links(), Map::kMaxLinks, LinkFromProto));
  WAYFARER_ASSIGN(const auto patches, EachFromProto("map.cost_patches", map.cost_patches(),
                                                    kMostEdits, PatchFromProto));
  spec.indexed_sizes.assign(map.agent_sizes().begin(), map.agent_sizes().end());
  spec.transform = {{map.origin().x(), map.origin().y()},
                    map.has_cell_size() ? map.cell_size() : 1};
  WAYFARER_ASSIGN(Map created, Within("map", Map::Create(std::move(spec))));
  if (patches.empty()) return created;
  return Within("map.costs", created.Edited(patches));
}

v1::Map MapToProto(const Map& map, v1::MapContent content) {
  v1::Map out;
  if (content == v1::MAP_CONTENT_ROWS) {
    for (std::string& row : RowsOf(map.open())) out.add_rows(std::move(row));
  } else {
    v1::PackedCells& packed = *out.mutable_packed();
    packed.set_width(map.width());
    packed.set_height(map.height());
    packed.set_blocked(BlockedBits(map.open()));
    if (const Terrain& terrain = map.terrain(); !terrain.uniform()) {
      packed.mutable_terrain()->assign(terrain.kinds().begin(), terrain.kinds().end());
      packed.mutable_terrain_costs()->Add(terrain.factors().begin(), terrain.factors().end());
    }
  }
  out.set_diagonal(static_cast<v1::DiagonalRule>(static_cast<int>(map.diagonal()) + 1));
  for (const Door& door : map.doors()) {
    v1::Door& added = *out.add_doors();
    added.set_name(door.name);
    RectToProto(door.rect, *added.mutable_rect());
  }
  for (const Link& link : map.links()) {
    v1::Link& added = *out.add_links();
    Measure().FromCell(link.from, *added.mutable_start());
    Measure().FromCell(link.to, *added.mutable_end());
    added.set_cost(link.cost);
    added.set_one_way(link.one_way);
  }
  for (const int size : map.spec().indexed_sizes) out.add_agent_sizes(size);
  out.mutable_origin()->set_x(map.transform().origin.x);
  out.mutable_origin()->set_y(map.transform().origin.y);
  out.set_cell_size(map.transform().cell_size);
  return out;
}

absl::StatusOr<std::vector<MapEdit>> EditsFromProto(const v1::EditMapRequest& request) {
  WAYFARER_TRY(CheckCount("edits", request.edits_size(), 1, kMostEdits));
  return EachFromProto("edits", request.edits(), kMostEdits, EditFromProto);
}

}  // namespace wayfarer::server
