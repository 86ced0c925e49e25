#pragma once

#include <vector>

#include "core/grid/map_view.h"
#include "core/path/corner_graph.h"
#include "core/path/hub_labels.h"
#include "core/path/jump_table.h"
#include "core/path/search.h"

namespace wayfarer {

// Whether a path of lines enters any of `closed`, or cuts a corner of one.
bool Touches(absl::Span<const Cell> points, absl::Span<const Rect> closed);

// Finds paths around the cells that a request closes on a plain map. It is A* on the stored corner
// graph, less the edges that touch a closed rectangle, plus the corners of those rectangles.
// Closing cells only lengthens paths, so the stored map's labels are a very tight estimate. Holds
// scratch memory only, so use one per thread.
class DetourSearch {
 public:
  struct Space {
    const MapView& view;
    const JumpTable& table;
    const CornerGraph& graph;
    LabelOrigin* to_goal;  // May be null.
  };

  Cost Run(const Space& space, const Search& search);

 private:
  void Expand(const Space& space, const Search& search, const Frontier::Expansion& node);
  bool StoredWayIsClear(const Space& space, const Search& search, Cell from);

  std::vector<CornerGraph::Id> joined_;
  std::vector<Rect> near_;
  std::vector<Cell> successors_;
  Waypoints stored_way_;  // From the goal.
};

}  // namespace wayfarer
