#include "tests/support/plain_model.h"

#include <algorithm>
#include <cctype>
#include <cmath>
#include <queue>

namespace wayfarer::test {

PlainModel::PlainModel(const std::vector<std::string>& rows)
    : width_(rows[0].size()), height_(rows.size()) {
  for (const std::string& row : rows) {
    for (const char c : row) {
      open_.push_back(c == '.' || c == 'G' || c == 'S' || std::isdigit(c) != 0);
      factors_.push_back(std::isdigit(c) != 0 ? c - '0' : 1);
    }
  }
}

void PlainModel::SetOpen(const Rect& rect, bool open) {
  for (int y = rect.top; y < rect.bottom; ++y) {
    for (int x = rect.left; x < rect.right; ++x) {
      if (Inside({x, y})) open_[PlaceOf({x, y})] = open;
    }
  }
}

void PlainModel::SetFactor(const Rect& rect, double factor) {
  for (int y = rect.top; y < rect.bottom; ++y) {
    for (int x = rect.left; x < rect.right; ++x) factors_[PlaceOf({x, y})] = factor;
  }
}

bool PlainModel::Inside(Cell cell) const {
  return cell.x >= 0 && cell.y >= 0 && cell.x < width_ && cell.y < height_;
}

bool PlainModel::Fits(Cell cell) const {
  for (int y = cell.y; y < cell.y + agent_size; ++y) {
    for (int x = cell.x; x < cell.x + agent_size; ++x) {
      if (!Inside({x, y}) || open_[PlaceOf({x, y})] == 0) return false;
    }
  }
  return true;
}

double PlainModel::StepCost(Cell from, Cell step) const {
  const Cell to = from + step;
  if (!Fits(to)) return kInfinity;
  if (step.x == 0 || step.y == 0) return FactorAt(to);
  const int open_sides = Fits({to.x, from.y}) + Fits({from.x, to.y});
  if (diagonal == DiagonalRule::kNever) return kInfinity;
  if (diagonal == DiagonalRule::kStrict && open_sides < 2) return kInfinity;
  if (diagonal == DiagonalRule::kOne && open_sides < 1) return kInfinity;
  return FactorAt(to) * std::sqrt(2.0);
}

double PlainModel::LinkCost(Cell from, Cell to) const {
  double cost = kInfinity;
  for (const Link& link : links) {
    const bool joins = (link.from == from && link.to == to) ||
                       (link.from == to && link.to == from && !link.one_way);
    if (joins && Fits(to)) cost = std::min(cost, link.cost);
  }
  return cost;
}

std::vector<double> PlainModel::CostsFrom(Cell start) const {
  std::vector<double> costs(open_.size(), kInfinity);
  if (!Fits(start)) return costs;
  using Entry = std::pair<double, int>;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> queue;
  const auto reach = [&](Cell cell, double cost) {
    if (cost == kInfinity || cost >= costs[PlaceOf(cell)] - 1e-9) return;
    costs[PlaceOf(cell)] = cost;
    queue.emplace(cost, PlaceOf(cell));
  };
  for (reach(start, 0); !queue.empty();) {
    const auto [cost, place] = queue.top();
    queue.pop();
    const Cell cell = {place % width_, place / width_};
    if (cost > costs[place]) continue;
    for (const Cell step : kSteps) reach(cell + step, costs[place] + StepCost(cell, step));
    for (const Link& link : links) {
      for (const Cell end : {link.from, link.to}) reach(end, costs[place] + LinkCost(cell, end));
    }
  }
  return costs;
}

// Samples the line so finely that every crossing of a cell's edge is a sample, with one in between.
bool PlainModel::Sees(Cell a, Cell b) const {
  const int samples = 4 * std::max(std::abs(b.x - a.x), 1) * std::max(std::abs(b.y - a.y), 1);
  for (int i = 0; i <= samples; ++i) {
    const Cell at = a * samples + (b - a) * i;  // In units of 1 / samples.
    const Cell low = {at.x / samples, at.y / samples};
    const Cell part = {at.x % samples, at.y % samples};
    const Cell high = low + Sign(part);
    if (agent_size > 1) {
      if (!Fits(low) || !Fits(high) || !Fits({low.x, high.y}) || !Fits({high.x, low.y})) {
        return false;
      }
    } else if (2 * part.x == samples && 2 * part.y == samples) {
      const bool falling = (b.x > a.x) == (b.y > a.y);
      const int open_sides =
          falling ? Fits({low.x, high.y}) + Fits({high.x, low.y}) : Fits(low) + Fits(high);
      if (open_sides < (diagonal == DiagonalRule::kAlways ? 0
                        : diagonal == DiagonalRule::kOne  ? 1
                                                          : 2)) {
        return false;
      }
    } else if (!Fits({2 * part.x < samples ? low.x : high.x,
                      2 * part.y < samples ? low.y : high.y})) {
      return false;
    }
  }
  return true;
}

double PlainModel::CostOf(absl::Span<const Cell> points,
                          absl::Span<const uint32_t> link_starts) const {
  if (points.empty() || !Fits(points[0])) return kInfinity;
  double cost = 0;
  for (uint32_t i = 0; i + 1 < points.size(); ++i) {
    if (std::ranges::count(link_starts, i) > 0) {
      cost += LinkCost(points[i], points[i + 1]);
      continue;
    }
    // A line that is neither straight nor diagonal misses its end, and leaves the map.
    const Cell step = Sign(points[i + 1] - points[i]);
    for (Cell cell = points[i]; cell != points[i + 1] && cost < kInfinity; cell = cell + step) {
      cost += StepCost(cell, step);
    }
  }
  return cost;
}

}  // namespace wayfarer::test
