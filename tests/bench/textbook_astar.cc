#include "tests/bench/textbook_astar.h"

#include <cmath>
#include <numbers>
#include <queue>

namespace wayfarer::bench {

TextbookAStar::TextbookAStar(const Map& map)
    : stride_(map.width() + 2),
      factors_(stride_ * (map.height() + 2)),
      costs_(factors_.size(), INFINITY) {
  map.open().ForEachSet([&](Cell cell) { factors_[PlaceOf(cell)] = map.terrain().FactorAt(cell); });
}

double TextbookAStar::CostOf(Cell start, Cell goal) {
  for (const int place : touched_) costs_[place] = INFINITY;
  touched_.clear();
  const auto estimate = [&](int place) {
    const int dx = std::abs(place % stride_ - 1 - goal.x);
    const int dy = std::abs(place / stride_ - 1 - goal.y);
    return std::max(dx, dy) + (std::numbers::sqrt2 - 1) * std::min(dx, dy);
  };
  using Entry = std::pair<double, int>;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open;
  const auto improve = [&](int place, double cost) {
    if (cost >= costs_[place] - 1e-9) return;
    if (std::isinf(costs_[place])) touched_.push_back(place);
    costs_[place] = cost;
    open.emplace(cost + estimate(place), place);
  };
  improve(PlaceOf(start), 0);
  while (!open.empty() && open.top().second != PlaceOf(goal)) {
    const auto [total, place] = open.top();
    open.pop();
    if (total > costs_[place] + estimate(place) + 1e-9) continue;
    for (const Cell step : kSteps) {
      const int next = place + step.y * stride_ + step.x;
      if (factors_[next] == 0 || factors_[place + step.x] == 0 || factors_[next - step.x] == 0) {
        continue;
      }
      improve(next,
              costs_[place] + factors_[next] * (step.x * step.y != 0 ? std::numbers::sqrt2 : 1));
    }
  }
  return costs_[PlaceOf(goal)];
}

}  // namespace wayfarer::bench
