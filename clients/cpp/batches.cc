#include "clients/cpp/batches.h"

namespace wayfarer::client {

std::vector<v1::Path> Unpack(const v1::BatchFindPathsResponse& batch) {
  const v1::PackedPoints& points = batch.points();
  const auto number = [&](int i) -> double {
    return points.cells().empty() ? points.positions(i) : points.cells(i);
  };
  std::vector<v1::Path> paths(batch.outcomes_size());
  int next_point = 0;
  auto next_link = batch.links().begin();
  for (int i = 0; i < batch.outcomes_size(); ++i) {
    v1::Path& path = paths[i];
    path.set_outcome(batch.outcomes(i));
    path.set_cost(batch.costs(i));
    for (int bits = batch.adjustments(i); bits != 0; bits &= bits - 1) {
      path.add_adjustments(static_cast<v1::PathAdjustment>(bits & -bits));
    }
    for (int own = 0; own < batch.point_counts(i); ++own, ++next_point) {
      v1::Point& point = *path.add_points();
      point.set_x(number(2 * next_point));
      point.set_y(number(2 * next_point + 1));
      if (next_link == batch.links().end() || *next_link != next_point) continue;
      path.add_links(own);
      ++next_link;
    }
  }
  return paths;
}

}  // namespace wayfarer::client
