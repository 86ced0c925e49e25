#pragma once

#include <cstdint>
#include <vector>

#include "absl/types/span.h"
#include "core/grid/bit_grid.h"
#include "core/grid/map.h"

namespace wayfarer {

// What a request adds to a stored map. It can only take cells away.
struct ViewSpec {
  int agent_size = 1;                  // From 1 to Map::kMaxAgentSize.
  std::vector<uint32_t> closed_doors;  // Indexes into Map::doors().
  std::vector<Rect> blocked;           // May reach outside the map.
};

// The map as one request sees it. An agent is a square, and stands "on" its top-left cell: that
// cell is open if the whole square is free of walls, closed doors and blocked rectangles.
// Immutable, so any thread may read it.
class MapView {
 public:
  // `standing` is map.open().Eroded(spec.agent_size). It and `map` must outlive the view.
  MapView(const Map& map, const BitGrid& standing, const ViewSpec& spec);

  const Map& map() const { return *map_; }
  int agent_size() const { return agent_size_; }

  // The open cells are those of stored(), less those of closed().
  const BitGrid& stored() const { return *stored_; }
  absl::Span<const Rect> closed() const { return closed_; }
  // The first of closed(), which come from doors.
  absl::Span<const Rect> closed_doors() const { return closed().first(door_count_); }

  // Takes any cell; those outside the map are not open.
  bool Open(Cell cell) const {
    if (!stored_->Contains(cell) || !stored_->Get(cell)) return false;
    bool covered = false;
    for (const Rect& rect : closed_) covered |= rect.Contains(cell);
    return !covered;
  }

 private:
  const Map* map_;
  const BitGrid* stored_;
  int agent_size_;
  std::vector<Rect> closed_;
  size_t door_count_;
};

// The cells on which an agent of `size` would overlap `rect`, inside `bounds`.
inline Rect Overlapping(const Rect& rect, int size, const Rect& bounds) {
  const Rect inside = rect.ClippedTo(bounds);
  if (inside.empty()) return {};
  return Rect{inside.left - size + 1, inside.top - size + 1, inside.right, inside.bottom}.ClippedTo(
      bounds);
}

}  // namespace wayfarer
