// The handlers of PathService. They know nothing of gRPC.
#pragma once

#include "server/catalog/map_catalog.h"
#include "server/runtime/call.h"
#include "wayfarer/v1/path_service.pb.h"

namespace wayfarer::server {

absl::Status Answer(const MapCatalog& maps, const v1::FindPathRequest& request, Call& call,
                    v1::FindPathResponse& response);
absl::Status Answer(const MapCatalog& maps, const v1::BatchFindPathsRequest& request, Call& call,
                    v1::BatchFindPathsResponse& response);
absl::Status Answer(const MapCatalog& maps, const v1::FindNearestRequest& request, Call& call,
                    v1::FindNearestResponse& response);
absl::Status Answer(const MapCatalog& maps, const v1::ComputeCostMatrixRequest& request, Call& call,
                    v1::ComputeCostMatrixResponse& response);
absl::Status Answer(const MapCatalog& maps, const v1::ComputeFlowFieldRequest& request, Call& call,
                    v1::ComputeFlowFieldResponse& response);
absl::Status Answer(const MapCatalog& maps, const v1::CastRayRequest& request, Call& call,
                    v1::CastRayResponse& response);
absl::Status Answer(const MapCatalog& maps, const v1::BatchCastRaysRequest& request, Call& call,
                    v1::BatchCastRaysResponse& response);
absl::Status Answer(const MapCatalog& maps, const v1::PickRandomPointsRequest& request, Call& call,
                    v1::PickRandomPointsResponse& response);

}  // namespace wayfarer::server
