#include "server/rpc/arena_allocator.h"
#include "server/rpc/dispatcher.h"
#include "server/rpc/path_queries.h"
#include "server/rpc/services.h"
#include "wayfarer/v1/path_service.grpc.pb.h"

namespace wayfarer::server {
namespace {

class PathService final : public v1::PathService::CallbackService {
 public:
  PathService(Dispatcher& dispatcher, const MapCatalog& maps)
      : dispatcher_(dispatcher), maps_(maps) {
    SetMessageAllocatorFor_FindPath(OnArena());
    SetMessageAllocatorFor_BatchFindPaths(OnArena());
    SetMessageAllocatorFor_FindNearest(OnArena());
    SetMessageAllocatorFor_ComputeCostMatrix(OnArena());
    SetMessageAllocatorFor_ComputeFlowField(OnArena());
    SetMessageAllocatorFor_CastRay(OnArena());
    SetMessageAllocatorFor_BatchCastRays(OnArena());
    SetMessageAllocatorFor_PickRandomPoints(OnArena());
  }

  Reactor* FindPath(Context* context, const v1::FindPathRequest* request,
                    v1::FindPathResponse* response) override {
    return Run({"FindPath", Lane::kQuery, kQuickFirst}, context, *request, *response);
  }

  Reactor* BatchFindPaths(Context* context, const v1::BatchFindPathsRequest* request,
                          v1::BatchFindPathsResponse* response) override {
    return Run({"BatchFindPaths", Lane::kQuery}, context, *request, *response);
  }

  Reactor* FindNearest(Context* context, const v1::FindNearestRequest* request,
                       v1::FindNearestResponse* response) override {
    return Run({"FindNearest", Lane::kQuery, kQuickFirst}, context, *request, *response);
  }

  Reactor* ComputeCostMatrix(Context* context, const v1::ComputeCostMatrixRequest* request,
                             v1::ComputeCostMatrixResponse* response) override {
    return Run({"ComputeCostMatrix", Lane::kQuery}, context, *request, *response);
  }

  Reactor* ComputeFlowField(Context* context, const v1::ComputeFlowFieldRequest* request,
                            v1::ComputeFlowFieldResponse* response) override {
    return Run({"ComputeFlowField", Lane::kQuery}, context, *request, *response);
  }

  Reactor* CastRay(Context* context, const v1::CastRayRequest* request,
                   v1::CastRayResponse* response) override {
    return Run({"CastRay", Lane::kQuery, kQuickFirst}, context, *request, *response);
  }

  Reactor* BatchCastRays(Context* context, const v1::BatchCastRaysRequest* request,
                         v1::BatchCastRaysResponse* response) override {
    return Run({"BatchCastRays", Lane::kQuery}, context, *request, *response);
  }

  Reactor* PickRandomPoints(Context* context, const v1::PickRandomPointsRequest* request,
                            v1::PickRandomPointsResponse* response) override {
    return Run({"PickRandomPoints", Lane::kQuery}, context, *request, *response);
  }

 private:
  static constexpr bool kQuickFirst = true;

  template <typename Request, typename Response>
  Reactor* Run(const Method& method, Context* context, const Request& request, Response& response) {
    return dispatcher_.Run(method, context, &response, [&, this](Call& call) {
      return Answer(maps_, request, call, response);
    });
  }

  Dispatcher& dispatcher_;
  const MapCatalog& maps_;
};

}  // namespace

std::unique_ptr<grpc::Service> NewPathService(Dispatcher& dispatcher, const MapCatalog& maps) {
  return std::make_unique<PathService>(dispatcher, maps);
}

}  // namespace wayfarer::server
