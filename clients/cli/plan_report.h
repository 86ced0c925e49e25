// Plans as text for people, and as the JSON lines of --json. Each ends in a line break.
#pragma once

#include <string>

#include "wayfarer/v1/planner_service.pb.h"

namespace wayfarer::cli {

std::string PlanText(const v1::Plan& plan);
std::string PlanText(const v1::PlanCheck& check);

// The fields of a Plan or PlanCheck, with enum values by their short names, and the version.
std::string PlanJson(const google::protobuf::Message& answer, int64_t domain_version);

}  // namespace wayfarer::cli
