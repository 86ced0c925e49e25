// Plans as text for people. Each ends in a line break.
#pragma once

#include <string>

#include "wayfarer/v1/planner_service.pb.h"

namespace wayfarer::cli {

std::string PlanText(const v1::Plan& plan);
std::string PlanText(const v1::PlanCheck& check);

}  // namespace wayfarer::cli
