#include <algorithm>
#include <functional>

#include "server/catalog/map_catalog.h"
#include "server/convert/common.h"
#include "server/convert/maps.h"
#include "server/rpc/dispatcher.h"
#include "server/rpc/services.h"

namespace wayfarer::server {
namespace {

// On its way to the store, or to a client, a map is copied a few times.
absl::Status ReserveCopies(int64_t width, int64_t height, bool byte_a_cell, Call& call) {
  constexpr size_t kCopies = 4;
  if (!Map::CheckSize(width, height).ok()) return absl::OkStatus();  // Is refused later.
  return call.Reserve(kCopies * width * height * (byte_a_cell ? 9 : 1) / 8, "copying the map");
}

absl::Status ReserveCopies(const Map& map, bool byte_a_cell, Call& call) {
  return ReserveCopies(map.width(), map.height(), byte_a_cell || !map.terrain().uniform(), call);
}

absl::Status ReserveCopies(const v1::Map& map, Call& call) {
  if (!map.rows().empty()) return ReserveCopies(map.rows(0).size(), map.rows_size(), true, call);
  return ReserveCopies(map.packed().width(), map.packed().height(),
                       !map.cost_patches().empty() || !map.packed().terrain().empty(), call);
}

absl::Status PutMap(MapCatalog& maps, const v1::PutMapRequest& request, Call& call,
                    v1::PutMapResponse& response) {
  WAYFARER_TRY(ReserveCopies(request.map(), call));
  WAYFARER_ASSIGN(Map map, MapFromProto(request.map()));
  WAYFARER_ASSIGN(const auto written,
                  maps.Put(request.name(), std::move(map), ExpectedVersion(request)));
  *response.mutable_info() = maps.Describe(*written);
  return absl::OkStatus();
}

absl::Status EditMap(MapCatalog& maps, const v1::EditMapRequest& request, Call& call,
                     v1::EditMapResponse& response) {
  WAYFARER_ASSIGN(const auto edits, EditsFromProto(request));
  if (const auto current = maps.Get(request.name()); current.ok()) {
    const bool paints = std::ranges::any_of(request.edits(), &v1::MapEdit::has_set_cost);
    WAYFARER_TRY(ReserveCopies((*current)->indexed.map(), paints, call));
  }
  WAYFARER_ASSIGN(const auto written, maps.Edit(request.name(), edits, ExpectedVersion(request)));
  *response.mutable_info() = maps.Describe(*written);
  return absl::OkStatus();
}

absl::Status GetMap(const MapCatalog& maps, const v1::GetMapRequest& request, Call& call,
                    v1::GetMapResponse& response) {
  WAYFARER_TRY(CheckEnum("content", request.content(), v1::MapContent_descriptor()));
  WAYFARER_ASSIGN(const auto pinned, maps.Get(request.name(), request.min_version()));
  *response.mutable_info() = maps.Describe(*pinned);
  if (request.content() == v1::MAP_CONTENT_UNSPECIFIED) return absl::OkStatus();
  const Map& map = pinned->indexed.map();
  WAYFARER_TRY(ReserveCopies(map, request.content() == v1::MAP_CONTENT_ROWS, call));
  *response.mutable_map() = MapToProto(map, request.content());
  return absl::OkStatus();
}

absl::Status ListMaps(const MapCatalog& maps, const v1::ListMapsRequest&, Call&,
                      v1::ListMapsResponse& response) {
  for (const auto& map : maps.List()) *response.add_maps() = maps.Describe(*map);
  return absl::OkStatus();
}

absl::Status DeleteMap(MapCatalog& maps, const v1::DeleteMapRequest& request, Call&,
                       v1::DeleteMapResponse&) {
  return maps.Delete(request.name(), ExpectedVersion(request));
}

}  // namespace

void AddMapService(Dispatcher& dispatcher, MapCatalog& maps) {
  using namespace v1;
  const auto on_maps = [&](auto handler) { return std::bind_front(handler, std::ref(maps)); };
  dispatcher.Serve<PutMapRequest, PutMapResponse>(Lane::kWrite, on_maps(PutMap));
  dispatcher.Serve<EditMapRequest, EditMapResponse>(Lane::kWrite, on_maps(EditMap));
  dispatcher.Serve<GetMapRequest, GetMapResponse>(Lane::kQuery, on_maps(GetMap));
  dispatcher.Serve<ListMapsRequest, ListMapsResponse>(Lane::kQuery, on_maps(ListMaps));
  dispatcher.Serve<DeleteMapRequest, DeleteMapResponse>(Lane::kWrite, on_maps(DeleteMap));
}

}  // namespace wayfarer::server
