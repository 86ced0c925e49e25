#include "server/rpc/dispatcher.h"
#include "server/rpc/path_queries.h"
#include "server/rpc/services.h"

namespace wayfarer::server {

void AddPathService(Dispatcher& dispatcher, const MapCatalog& maps) {
  using namespace v1;
  const auto answer = [&maps](const auto& request, Call& call, auto& response) {
    return Answer(maps, request, call, response);
  };
  dispatcher.Serve<FindPathRequest, FindPathResponse>(Lane::kQuickQuery, answer);
  dispatcher.Serve<BatchFindPathsRequest, BatchFindPathsResponse>(Lane::kQuickQuery, answer);
  dispatcher.Serve<FindNearestRequest, FindNearestResponse>(Lane::kQuickQuery, answer);
  dispatcher.Serve<ComputeCostMatrixRequest, ComputeCostMatrixResponse>(Lane::kQuickQuery, answer);
  dispatcher.Serve<ComputeFlowFieldRequest, ComputeFlowFieldResponse>(Lane::kQuery, answer);
  dispatcher.Serve<CastRayRequest, CastRayResponse>(Lane::kQuickQuery, answer);
  dispatcher.Serve<BatchCastRaysRequest, BatchCastRaysResponse>(Lane::kQuickQuery, answer);
  dispatcher.Serve<PickRandomPointsRequest, PickRandomPointsResponse>(Lane::kQuickQuery, answer);
}

}  // namespace wayfarer::server
