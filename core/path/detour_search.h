#pragma once

#include <vector>

#include "core/grid/map_view.h"
#include "core/path/hub_labels.h"
#include "core/path/jump_table.h"
#include "core/path/search.h"

namespace wayfarer {

// Whether a path of lines enters any of `closed`, or cuts a corner of one.
bool Touches(absl::Span<const Cell> points, absl::Span<const Rect> closed);

// Finds paths around the cells that a request closes on a plain map. It is JPS+ on the stored
// table, less the legs that touch a closed rectangle, plus the corners of those rectangles as jump
// points. Closing cells only lengthens paths, so the stored map's labels are a very tight estimate.
// Holds scratch memory only, so use one per thread.
class DetourSearch {
 public:
  struct Space {
    const MapView& view;
    const JumpTable& table;
    const HubLabels* labels;  // May be null.
    LabelScratch& label_scratch;
  };

  // `stored` is a shortest path on the stored map, which touches something closed. It may be the
  // search's own path.
  Cost Run(const Space& space, const Search& search, absl::Span<const Cell> stored);

 private:
  struct Landing {
    Cell cell;
    DirectionSet onward;
  };

  Cost RunForward(const Space& space, const Search& search);
  template <typename Estimate>
  void Expand(const Space& space, const Frontier::Expansion& node, Frontier& frontier,
              Estimate estimate);

  std::vector<Rect> ahead_;
  std::vector<Landing> landings_;
  Waypoints from_goal_;
  Waypoints backward_;
};

}  // namespace wayfarer
