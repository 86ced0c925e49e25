#include "server/catalog/map_catalog.h"
#include "server/convert/common.h"
#include "server/convert/maps.h"
#include "server/rpc/dispatcher.h"
#include "server/rpc/services.h"
#include "wayfarer/v1/map_service.grpc.pb.h"

namespace wayfarer::server {
namespace {

class MapService final : public v1::MapService::CallbackService {
 public:
  MapService(Dispatcher& dispatcher, MapCatalog& maps) : dispatcher_(dispatcher), maps_(maps) {}

  Reactor* PutMap(Context* context, const v1::PutMapRequest* request,
                  v1::PutMapResponse* response) override {
    return dispatcher_.Run({"PutMap", Lane::kWrite}, context, response, [=, this](Call&) {
      WAYFARER_ASSIGN(Map map, MapFromProto(request->map()));
      WAYFARER_ASSIGN(const auto written,
                      maps_.Put(request->name(), std::move(map), ExpectedVersion(*request)));
      *response->mutable_info() = maps_.Describe(*written);
      return absl::OkStatus();
    });
  }

  Reactor* EditMap(Context* context, const v1::EditMapRequest* request,
                   v1::EditMapResponse* response) override {
    return dispatcher_.Run({"EditMap", Lane::kWrite}, context, response, [=, this](Call&) {
      WAYFARER_ASSIGN(const auto edits, EditsFromProto(*request));
      WAYFARER_ASSIGN(const auto written,
                      maps_.Edit(request->name(), edits, ExpectedVersion(*request)));
      *response->mutable_info() = maps_.Describe(*written);
      return absl::OkStatus();
    });
  }

  Reactor* GetMap(Context* context, const v1::GetMapRequest* request,
                  v1::GetMapResponse* response) override {
    return dispatcher_.Run({"GetMap", Lane::kQuery}, context, response, [=, this](Call&) {
      WAYFARER_TRY(CheckEnum("content", request->content(), v1::MapContent_descriptor()));
      WAYFARER_ASSIGN(const auto map, maps_.Get(request->name()));
      *response->mutable_info() = maps_.Describe(*map);
      if (request->content() != v1::MAP_CONTENT_UNSPECIFIED) {
        *response->mutable_map() = MapToProto(map->indexed.map(), request->content());
      }
      return absl::OkStatus();
    });
  }

  Reactor* ListMaps(Context* context, const v1::ListMapsRequest*,
                    v1::ListMapsResponse* response) override {
    return dispatcher_.Run({"ListMaps", Lane::kQuery}, context, response, [=, this](Call&) {
      for (const auto& map : maps_.List()) *response->add_maps() = maps_.Describe(*map);
      return absl::OkStatus();
    });
  }

  Reactor* DeleteMap(Context* context, const v1::DeleteMapRequest* request,
                     v1::DeleteMapResponse* response) override {
    return dispatcher_.Run({"DeleteMap", Lane::kWrite}, context, response, [=, this](Call&) {
      return maps_.Delete(request->name(), ExpectedVersion(*request));
    });
  }

 private:
  Dispatcher& dispatcher_;
  MapCatalog& maps_;
};

}  // namespace

std::unique_ptr<grpc::Service> NewMapService(Dispatcher& dispatcher, MapCatalog& maps) {
  return std::make_unique<MapService>(dispatcher, maps);
}

}  // namespace wayfarer::server
