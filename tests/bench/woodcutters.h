// A game's domain for the benchmarks, in which every plan has ten actions.
#pragma once

#include "wayfarer/v1/planner_service.pb.h"

namespace wayfarer::bench {

v1::PutDomainRequest WoodcutterDomain();

// The places lie on a ring and make five shared facts each; an agent adds two facts and a number.
v1::BatchFindPlansRequest Woodcutters(int agents, int places = 10);

}  // namespace wayfarer::bench
