#pragma once

#include <vector>

#include "clients/cpp/client.h"

namespace wayfarer::client {

// Answers a batch of any size as if it were one call, by calls of up to `piece` queries or agents,
// a few at a time. Pieces that the server finds too large are halved. All of the answer is from one
// version: if a write comes between two pieces, it starts again, and in the end fails with
// kAborted. A group of agents that avoid each other is never split.
//
// Request is that of BatchFindPaths, BatchCastRays, BatchStepAgents, BatchFindPlans or
// BatchCheckPlans.
template <typename Request>
absl::StatusOr<ResponseOf<Request>> CallInPieces(const Client& client, const Request& request,
                                                 int piece = 8192);

// The answers of a batch one by one, as FindPath would have given them.
std::vector<v1::Path> Unpack(const v1::BatchFindPathsResponse& batch);

}  // namespace wayfarer::client
