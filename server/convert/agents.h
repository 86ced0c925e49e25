// Agents and their surroundings, between the API and core. Core checks the numbers' ranges.
#pragma once

#include "core/avoid/group.h"
#include "core/avoid/settings.h"
#include "server/convert/common.h"
#include "wayfarer/v1/avoidance_service.pb.h"

namespace wayfarer::server {

// Here and below, `map` is null if the request names none.
absl::StatusOr<avoid::Settings> StepSettingsFromProto(const v1::StepSettings& settings,
                                                      const Map* map);

inline int64_t AgentCount(const v1::AgentGroup& group) { return group.agents_size(); }
inline int64_t AgentCount(const v1::PackedAgentGroup& group) { return group.positions_size() / 2; }

absl::StatusOr<avoid::Group> GroupFromProto(const v1::AgentGroup& group, const Map* map);
absl::StatusOr<avoid::Group> GroupFromProto(const v1::PackedAgentGroup& group, const Map* map);

void GroupToProto(const avoid::Group& group, v1::GroupStep& out);
void GroupToProto(const avoid::Group& group, v1::PackedGroupStep& out);

}  // namespace wayfarer::server
