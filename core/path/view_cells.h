#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "core/grid/regions.h"
#include "core/path/indexed_map.h"

namespace wayfarer {

// The open cells of a view as one grid, and what can be reached among them. Going from one view of
// a map to the next costs only the rectangles that they close. Use one per thread, with any map;
// each result stays valid until the next call with another view.
class ViewCells {
 public:
  const BitGrid& Open(const IndexedView& view);

  // What `start` can reach if only the view's doors count, and not its other rectangles.
  const Reach& ReachPastDoors(const IndexedView& view, Cell start);

  // Exactly what `start` can reach. If the view blocks rectangles, its first call reads the map.
  const Reach& ReachFrom(const IndexedView& view, Cell start);

  // Whether ReachFrom has read the map for this view already.
  bool KnowsReach(const IndexedView& view) const {
    return regions_ && ground_serial_ == view.ground().serial() &&
           view.closed() == absl::MakeConstSpan(closed_);
  }

 private:
  uint64_t ground_serial_ = 0;
  std::vector<Rect> closed_;
  BitGrid open_;
  std::optional<Regions> regions_;
  Reach reach_;
};

}  // namespace wayfarer
