// Which response each request gets.
#pragma once

#include <utility>

#include "wayfarer/v1/avoidance_service.pb.h"
#include "wayfarer/v1/map_service.pb.h"
#include "wayfarer/v1/path_service.pb.h"
#include "wayfarer/v1/planner_service.pb.h"

namespace wayfarer::client {

// Declared only, as a table for ResponseOf.
v1::PutMapResponse ResponseTo(const v1::PutMapRequest&);
v1::EditMapResponse ResponseTo(const v1::EditMapRequest&);
v1::GetMapResponse ResponseTo(const v1::GetMapRequest&);
v1::ListMapsResponse ResponseTo(const v1::ListMapsRequest&);
v1::DeleteMapResponse ResponseTo(const v1::DeleteMapRequest&);

v1::FindPathResponse ResponseTo(const v1::FindPathRequest&);
v1::BatchFindPathsResponse ResponseTo(const v1::BatchFindPathsRequest&);
v1::FindNearestResponse ResponseTo(const v1::FindNearestRequest&);
v1::ComputeCostMatrixResponse ResponseTo(const v1::ComputeCostMatrixRequest&);
v1::ComputeFlowFieldResponse ResponseTo(const v1::ComputeFlowFieldRequest&);
v1::CastRayResponse ResponseTo(const v1::CastRayRequest&);
v1::BatchCastRaysResponse ResponseTo(const v1::BatchCastRaysRequest&);
v1::PickRandomPointsResponse ResponseTo(const v1::PickRandomPointsRequest&);

v1::StepAgentsResponse ResponseTo(const v1::StepAgentsRequest&);
v1::BatchStepAgentsResponse ResponseTo(const v1::BatchStepAgentsRequest&);

v1::PutDomainResponse ResponseTo(const v1::PutDomainRequest&);
v1::GetDomainResponse ResponseTo(const v1::GetDomainRequest&);
v1::ListDomainsResponse ResponseTo(const v1::ListDomainsRequest&);
v1::DeleteDomainResponse ResponseTo(const v1::DeleteDomainRequest&);
v1::FindPlanResponse ResponseTo(const v1::FindPlanRequest&);
v1::BatchFindPlansResponse ResponseTo(const v1::BatchFindPlansRequest&);
v1::CheckPlanResponse ResponseTo(const v1::CheckPlanRequest&);
v1::BatchCheckPlansResponse ResponseTo(const v1::BatchCheckPlansRequest&);

template <typename Request>
using ResponseOf = decltype(ResponseTo(std::declval<Request>()));

}  // namespace wayfarer::client
