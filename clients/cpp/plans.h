#pragma once

#include <string>

#include "wayfarer/v1/planner_service.pb.h"

namespace wayfarer::client {

// A plan in the format of the International Planning Competition. It must have its tree.
std::string IpcText(const v1::Plan& plan);

}  // namespace wayfarer::client
