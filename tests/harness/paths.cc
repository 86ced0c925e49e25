#include "tests/harness/paths.h"

#include <cmath>

#include "absl/strings/str_format.h"

namespace wayfarer::test {

v1::Point PointOf(Cell cell) {
  v1::Point point;
  point.set_x(cell.x);
  point.set_y(cell.y);
  return point;
}

Cell CellOf(const v1::Point& point) {
  return {static_cast<int>(point.x()), static_cast<int>(point.y())};
}

void AddQuery(Cell start, Cell goal, v1::QueryGroup& group) {
  for (const int number : {start.x, start.y, goal.x, goal.y}) group.add_ends(number);
}

std::string Fault(const PlainModel& model, const v1::Path& path, Cell start, Cell goal, double cost,
                  double rounding) {
  const auto fault = [&](const char* what) {
    return absl::StrFormat("%s from (%d, %d) to (%d, %d), which costs %g: %s", what, start.x,
                           start.y, goal.x, goal.y, cost, path.ShortDebugString());
  };
  if ((path.outcome() == v1::PATH_OUTCOME_FOUND) != (cost < kInfinity)) {
    return fault("wrong outcome");
  }
  if (cost == kInfinity) return "";
  std::vector<Cell> points;
  for (const v1::Point& point : path.points()) {
    points.push_back(CellOf(point));
  }
  if (points.empty() || points.front() != start || points.back() != goal) {
    return fault("wrong ends");
  }
  const double tolerance = 1e-6 * cost + 1e-9;
  if (std::abs(path.cost() - cost) > tolerance + rounding) return fault("wrong cost");
  const std::vector<uint32_t> links(path.link_indexes().begin(), path.link_indexes().end());
  return std::abs(model.CostOf(points, links) - path.cost()) > tolerance ? fault("wrong points")
                                                                         : "";
}

}  // namespace wayfarer::test
