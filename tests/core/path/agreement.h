// Compares the answers of core/path with the plain model's.
#pragma once

#include <gmock/gmock.h>

#include <cmath>

#include "core/path/path_finder.h"
#include "tests/support/map_makers.h"
#include "tests/support/plain_model.h"

namespace wayfarer::test {

inline bool Close(double a, double b) { return std::abs(a - b) <= 1e-6 * std::max(a, b) + 1e-7; }

// `costs` are the model's from `start`.
inline testing::AssertionResult Agrees(const PlainModel& model, const std::vector<double>& costs,
                                       Cell start, Cell goal, const PathResult& path) {
  const auto failure = [&](const char* what) {
    return testing::AssertionFailure()
           << start << " to " << goal << ": " << what << "; cost " << path.cost << " for "
           << costs[model.PlaceOf(goal)] << ", points " << testing::PrintToString(path.points);
  };
  PathOutcome outcome = PathOutcome::kFound;
  if (costs[model.PlaceOf(goal)] == kInfinity) outcome = PathOutcome::kUnreachable;
  if (!model.Fits(goal)) outcome = PathOutcome::kGoalBlocked;
  if (!model.Fits(start)) outcome = PathOutcome::kStartBlocked;
  if (path.outcome != outcome) return failure("wrong outcome");
  if (outcome != PathOutcome::kFound) return testing::AssertionSuccess();

  if (!Close(path.cost, costs[model.PlaceOf(goal)])) return failure("wrong cost");
  if (path.points.front() != start || path.points.back() != goal) return failure("wrong ends");
  const double walked = model.CostOf(path.points, path.links);
  if (walked == kInfinity || !Close(walked, path.cost)) return failure("wrong points");
  for (size_t i = 2; i < path.points.size() && path.links.empty(); ++i) {
    if (InLine(path.points[i - 2], path.points[i - 1], path.points[i])) return failure("no turn");
  }
  return testing::AssertionSuccess();
}

// The map at each stage of its preparation, and with labels at corners only.
std::vector<IndexedMap> EveryStage(const Map& map);

}  // namespace wayfarer::test
