// The handlers of PlannerService's queries. They know nothing of gRPC.
#pragma once

#include "server/catalog/domain_catalog.h"
#include "server/catalog/map_catalog.h"
#include "server/runtime/call.h"
#include "wayfarer/v1/planner_service.pb.h"

namespace wayfarer::server {

struct PlanCatalogs {
  const DomainCatalog& domains;
  const MapCatalog& maps;
};

absl::Status Answer(PlanCatalogs catalogs, const v1::FindPlanRequest& request, Call& call,
                    v1::FindPlanResponse& response);
absl::Status Answer(PlanCatalogs catalogs, const v1::BatchFindPlansRequest& request, Call& call,
                    v1::BatchFindPlansResponse& response);
absl::Status Answer(PlanCatalogs catalogs, const v1::CheckPlanRequest& request, Call& call,
                    v1::CheckPlanResponse& response);
absl::Status Answer(PlanCatalogs catalogs, const v1::BatchCheckPlansRequest& request, Call& call,
                    v1::BatchCheckPlansResponse& response);

}  // namespace wayfarer::server
