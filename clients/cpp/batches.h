#pragma once

#include <vector>

#include "wayfarer/v1/path_service.pb.h"

namespace wayfarer::client {

// The answers of a batch one by one, as FindPath would have given them.
std::vector<v1::Path> Unpack(const v1::BatchFindPathsResponse& batch);

}  // namespace wayfarer::client
