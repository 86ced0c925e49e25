// From one tick to the next.
#pragma once

#include "wayfarer/v1/avoidance_service.pb.h"

namespace wayfarer::client {

// Moves each agent's new position and state from the reply to `request` into it, which makes it
// the request for the next tick. Outcomes and velocities stay in the reply.
void CarryOver(v1::StepAgentsResponse& response, v1::StepAgentsRequest& request);
void CarryOver(v1::BatchStepAgentsResponse& response, v1::BatchStepAgentsRequest& request);

}  // namespace wayfarer::client
