#pragma once

#include <span>
#include <string>
#include <vector>

#include "wayfarer/v1/planner_service.pb.h"

namespace wayfarer::client {

// The answers of a batch one by one, as FindPlan would have given them.
std::vector<v1::Plan> Unpack(const v1::BatchFindPlansResponse& batch);

// Each agent's part of the batch's packed actions: its `packed_actions` in a BatchCheckPlansRequest
// that has the batch's `words`.
std::vector<std::span<const uint32_t>> PackedActionsOf(const v1::BatchFindPlansResponse& batch);

// A plan in the format of the International Planning Competition. It must have its tree.
std::string IpcText(const v1::Plan& plan);

}  // namespace wayfarer::client
