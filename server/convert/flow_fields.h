#pragma once

#include "core/path/cost_flood.h"
#include "server/convert/common.h"
#include "wayfarer/v1/path_service.pb.h"

namespace wayfarer::server {

void FlowFieldToProto(const CostFlood& flood, v1::ComputeFlowFieldResponse& out);

void FlowCostsToProto(const CostFlood& flood, const StepCosts& costs, const Measure& measure,
                      v1::ComputeFlowFieldResponse& out);

}  // namespace wayfarer::server
