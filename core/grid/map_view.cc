#include "core/grid/map_view.h"

namespace wayfarer {

MapView::MapView(const Map& map, const BitGrid& standing, const ViewSpec& spec)
    : map_(&map), stored_(&standing), agent_size_(spec.agent_size) {
  closed_.reserve(spec.closed_doors.size() + spec.blocked.size());
  const auto close = [&](const Rect& rect) {
    const Rect cells = Overlapping(rect, agent_size_, standing.bounds());
    if (!cells.empty()) closed_.push_back(cells);
  };
  for (const uint32_t door : spec.closed_doors) close(map.doors()[door].rect);
  door_count_ = closed_.size();
  for (const Rect& rect : spec.blocked) close(rect);
}

}  // namespace wayfarer
