#pragma once

#include <vector>

#include "core/path/path_finder.h"

namespace wayfarer {

// Gives a path of turning points another form. Holds scratch memory only, so use one per thread.
// A result stays valid through the next call, so one call's result may be the next one's input.
class PathShaper {
 public:
  PathResult EveryCell(const PathResult& path);

  // The longest beginning that costs at most `max_cost`.
  PathResult CutShort(const Map& map, const PathResult& path, double max_cost);

  // Drops each point that a clear line, at no higher cost, can skip. `open` is the view's.
  PathResult Smooth(const MapView& view, const BitGrid& open, const PathResult& path,
                    Budget& budget);

 private:
  struct Shape {
    // Adds the next point, which a link leads to if `linked`.
    void Add(Cell point, bool linked = false) {
      if (linked) links.push_back(points.size() - 1);
      points.push_back(point);
    }
    PathResult Of(PathOutcome outcome, double cost) const { return {outcome, cost, points, links}; }

    std::vector<Cell> points;
    std::vector<uint32_t> links;
  };

  Shape& Begin(Cell start);

  Shape current_;
  Shape previous_;
};

}  // namespace wayfarer
