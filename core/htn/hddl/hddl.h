// The front end for HDDL: totally ordered domains and problems, with PDDL 2.1's numeric fluents.
// Letter case is ignored. A mistake is an InvalidArgument that starts with its line and column.
#pragma once

#include <string_view>

#include "absl/status/statusor.h"
#include "core/htn/model/domain.h"
#include "core/htn/model/world.h"

namespace wayfarer::htn {

// If the domain declares `total-cost`, an action costs what it adds to that. Otherwise it costs 1.
absl::StatusOr<Domain> ReadHddlDomain(std::string_view text);

struct HddlProblem {
  World world;
  Method network;
  // Whether the problem has a `:metric` other than to minimize the cost of its actions.
  bool has_other_metric = false;
};

// The domain must outlive the result.
absl::StatusOr<HddlProblem> ReadHddlProblem(const Domain& domain, std::string_view text);

}  // namespace wayfarer::htn
