#pragma once

#include "core/htn/model/domain.h"
#include "core/status.h"
#include "wayfarer/v1/planner_service.pb.h"

namespace wayfarer::server {

// The domain of an upload, through whichever front end it is written for.
absl::StatusOr<htn::Domain> DomainFromProto(const v1::PutDomainRequest& request);

}  // namespace wayfarer::server
