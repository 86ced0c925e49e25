#include "core/path/path_shaper.h"

#include <algorithm>
#include <utility>

#include "core/grid/sight.h"

namespace wayfarer {
namespace {

constexpr double kRounding = 1e-9;

// Whether a link, not a line, leads to point i.
bool LinkedTo(const PathResult& path, size_t i) {
  return std::ranges::binary_search(path.links, i - 1);
}

double CostOfLink(const Map& map, Cell from, Cell to) {
  double cost = Map::kMaxLinkCost;
  for (const Link& link : map.links()) {
    const bool backward = !link.one_way && link.from == to && link.to == from;
    if (backward || (link.from == from && link.to == to)) cost = std::min(cost, link.cost);
  }
  return cost;
}

}  // namespace

PathShaper::Shape& PathShaper::Begin(Cell start) {
  std::swap(current_, previous_);
  current_.points.assign({start});
  current_.links.clear();
  return current_;
}

PathResult PathShaper::EveryCell(const PathResult& path) {
  Shape& shape = Begin(path.points[0]);
  for (size_t i = 1; i < path.points.size(); ++i) {
    const Cell end = path.points[i];
    if (LinkedTo(path, i)) shape.Add(end, true);
    const Cell step = Sign(end - shape.points.back());
    for (Cell cell = shape.points.back(); cell != end;) shape.Add(cell = cell + step);
  }
  return shape.Of(path.outcome, path.cost);
}

PathResult PathShaper::CutShort(const Map& map, const PathResult& path, double max_cost) {
  Shape& shape = Begin(path.points[0]);
  double cost = 0;
  const auto pay = [&](double more) {
    const bool affordable = cost + more <= max_cost + kRounding;
    cost += affordable ? more : 0;
    return affordable;
  };
  for (size_t i = 1; i < path.points.size(); ++i) {
    const Cell end = path.points[i];
    const bool linked = LinkedTo(path, i);
    Cell cell = shape.points.back();
    const Cell step = Sign(end - cell);
    if (linked && pay(CostOfLink(map, cell, end))) cell = end;
    while (!linked && cell != end && pay(CostOfLine(map.terrain(), cell, cell + step))) {
      cell = cell + step;
    }
    if (cell != shape.points.back()) shape.Add(cell, linked);
    if (cell != end) break;
  }
  return shape.Of(PathOutcome::kPartial, cost);
}

PathResult PathShaper::Smooth(const MapView& view, const BitGrid& open, const PathResult& path,
                              Budget& budget) {
  const Map& map = view.map();
  Shape& shape = Begin(path.points[0]);
  double saved = 0;
  double last_line = 0;  // The cost of the shape's last line, if that may still be drawn further.
  for (size_t i = 1; i < path.points.size(); ++i) {
    const Cell next = path.points[i];
    if (LinkedTo(path, i)) {
      shape.Add(next, true);
      last_line = 0;
      continue;
    }
    const double line = CostOfLine(map.terrain(), path.points[i - 1], next);
    if (last_line > 0) {
      const Cell anchor = shape.points.end()[-2];
      if (!budget.Spend(Octile(anchor, next) / kStraightCost / 16)) {
        return {PathOutcome::kOverBudget};
      }
      const double shortcut = CostOfLine(map.terrain(), anchor, next);
      if (shortcut <= last_line + line + kRounding &&
          CastRay(open, map.diagonal(), view.agent_size(), anchor, next).clear) {
        saved += std::max(last_line + line - shortcut, 0.0);
        shape.points.back() = next;
        last_line = shortcut;
        continue;
      }
    }
    shape.Add(next);
    last_line = line;
  }
  return shape.Of(path.outcome, path.cost - saved);
}

}  // namespace wayfarer
