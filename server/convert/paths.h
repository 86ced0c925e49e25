// The messages of PathService, checked and in core's terms.
#pragma once

#include <vector>

#include "core/path/navigator.h"
#include "server/convert/common.h"
#include "wayfarer/v1/path_service.pb.h"

namespace wayfarer::server {

inline constexpr int kMostQueries = 65536;
inline constexpr size_t kMostPoints = 4'000'000;  // In one reply.

absl::StatusOr<RouteOptions> RouteOptionsFromProto(const v1::PathOptions& options, const Map& map,
                                                   const Measure& measure);

absl::StatusOr<std::vector<Cell>> CellsFromProto(
    absl::string_view field, const google::protobuf::RepeatedPtrField<v1::Point>& points,
    const Measure& measure);

absl::Status CheckGroups(const google::protobuf::RepeatedPtrField<v1::QueryGroup>& groups);

// The group must have passed CheckGroups.
std::vector<Query> QueriesFromProto(const v1::QueryGroup& group, const Measure& measure);

// The API lists the same outcomes in the same order, after "unspecified".
inline v1::PathOutcome OutcomeToProto(PathOutcome outcome) {
  return static_cast<v1::PathOutcome>(static_cast<int>(outcome) + 1);
}

// These two fail if the reply would have more than kMostPoints.
absl::Status RouteToProto(const Route& route, const Measure& measure, v1::Path& out);
absl::Status AppendRoute(const Route& route, const Measure& measure,
                         v1::BatchFindPathsResponse& out);

void AppendPoints(absl::Span<const Cell> cells, const Measure& measure, v1::PackedPoints& out);

}  // namespace wayfarer::server
