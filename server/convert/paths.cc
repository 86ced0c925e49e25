#include "server/convert/paths.h"

#include <cmath>

namespace wayfarer::server {
namespace {

absl::Status CheckPointCount(size_t points) {
  if (points <= kMostPoints) return absl::OkStatus();
  return absl::ResourceExhaustedError(
      absl::StrFormat("the reply would have %d points or more; the limit is %d. Ask for fewer "
                      "paths, or for turning points",
                      points, kMostPoints));
}

}  // namespace

absl::StatusOr<RouteOptions> RouteOptionsFromProto(const v1::PathOptions& options, const Map& map,
                                                   const Measure& measure) {
  WAYFARER_TRY(CheckEnum("options.form", options.form(), v1::PathForm_descriptor()));
  RouteOptions out{.form = static_cast<PathForm>(std::max(options.form() - 1, 0)),
                   .snap = options.snap(),
                   .partial = options.partial()};
  if (out.form == PathForm::kSmooth && map.diagonal() == DiagonalRule::kNever) {
    return Invalid(
        "options.form: PATH_FORM_SMOOTH draws slanting lines, which the map's DIAGONAL_RULE_NEVER "
        "forbids");
  }
  WAYFARER_ASSIGN(out.range, measure.ToCells("options.range", options.range()));
  if (out.range > RouteOptions::kMaxRange) {
    return Invalid("options.range: is %g cells; the limit is %g", out.range,
                   RouteOptions::kMaxRange);
  }
  if (options.has_max_cost()) {
    WAYFARER_ASSIGN(out.max_cost, measure.ToCells("options.max_cost", options.max_cost()));
  }
  return out;
}

absl::StatusOr<std::vector<Cell>> CellsFromProto(
    absl::string_view field, const google::protobuf::RepeatedPtrField<v1::Point>& points,
    const Measure& measure) {
  WAYFARER_TRY(CheckCount(field, points.size(), 1, kMostQueries));
  return EachFromProto(field, points, kMostQueries,
                       [&](const v1::Point& point) { return measure.ToCell("point", point); });
}

absl::Status CheckGroups(const google::protobuf::RepeatedPtrField<v1::QueryGroup>& groups) {
  WAYFARER_TRY(CheckCount("groups", groups.size(), 0, kMostGroups));
  int64_t queries = 0;
  for (int g = 0; g < groups.size(); ++g) {
    const auto& ends = groups[g].ends();
    if (ends.size() % 4 != 0) {
      return Invalid("groups[%d].ends: has %d numbers; each query needs 4", g, ends.size());
    }
    const auto bad =
        std::ranges::find_if_not(ends, [](double number) { return std::isfinite(number); });
    if (bad != ends.end()) {
      return Invalid("groups[%d].ends[%d]: %g is not finite", g, bad - ends.begin(), *bad);
    }
    queries += ends.size() / 4;
  }
  return CheckCount("queries in groups", queries, 0, kMostQueries);
}

std::vector<Query> QueriesFromProto(const v1::QueryGroup& group, const Measure& measure) {
  std::vector<Query> queries(group.ends_size() / 4);
  const double* ends = group.ends().data();
  for (Query& query : queries) {
    query = {measure.ToCell({ends[0], ends[1]}), measure.ToCell({ends[2], ends[3]})};
    ends += 4;
  }
  return queries;
}

absl::Status RouteToProto(const Route& route, const Measure& measure, v1::Path& out) {
  WAYFARER_TRY(CheckPointCount(route.points.size()));
  out.set_outcome(OutcomeToProto(route.outcome));
  out.set_cost(measure.FromCells(route.cost));
  out.mutable_points()->Reserve(route.points.size());
  for (const Cell point : route.points) measure.FromCell(point, *out.add_points());
  out.mutable_link_indexes()->Add(route.links.begin(), route.links.end());
  for (unsigned bits = route.adjustments; bits != 0; bits &= bits - 1) {
    out.add_adjustments(static_cast<v1::PathAdjustment>(bits & -bits));
  }
  return absl::OkStatus();
}

absl::Status AppendRoute(const Route& route, const Measure& measure,
                         v1::BatchFindPathsResponse& out) {
  v1::PackedPoints& points = *out.mutable_points();
  const size_t earlier = (points.cells_size() + points.positions_size()) / 2;
  WAYFARER_TRY(CheckPointCount(earlier + route.points.size()));
  out.add_outcomes(OutcomeToProto(route.outcome));
  out.add_costs(measure.FromCells(route.cost));
  out.add_point_counts(route.points.size());
  out.add_adjustments(route.adjustments);
  for (const uint32_t link : route.links) out.add_link_indexes(earlier + link);
  AppendPoints(route.points, measure, points);
  return absl::OkStatus();
}

void AppendPoints(absl::Span<const Cell> cells, const Measure& measure, v1::PackedPoints& out) {
  if (measure.in_world()) {
    double* next = Grow(*out.mutable_positions(), 2 * cells.size());
    for (const Cell cell : cells) {
      const Position position = measure.FromCell(cell);
      *next++ = position.x;
      *next++ = position.y;
    }
    return;
  }
  int32_t* next = Grow(*out.mutable_cells(), 2 * cells.size());
  for (const Cell cell : cells) {
    *next++ = cell.x;
    *next++ = cell.y;
  }
}

}  // namespace wayfarer::server
