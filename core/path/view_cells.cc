#include "core/path/view_cells.h"

#include <algorithm>

namespace wayfarer {

const BitGrid& ViewCells::Open(const IndexedView& view) {
  const BitGrid& stored = view.stored();
  if (view.closed().empty()) return stored;
  if (ground_serial_ != view.ground().serial()) {
    ground_serial_ = view.ground().serial();
    open_ = stored;
    closed_.clear();
  }
  if (view.closed() == absl::MakeConstSpan(closed_)) return open_;

  for (const Rect& rect : closed_) {
    for (int y = rect.top; y < rect.bottom; ++y) {
      std::copy(stored.Row(y) + rect.left / 64, stored.Row(y) + rect.right / 64 + 1,
                open_.Row(y) + rect.left / 64);
    }
  }
  closed_.assign(view.closed().begin(), view.closed().end());
  for (const Rect& rect : closed_) open_.Fill(rect, false);
  regions_.reset();
  return open_;
}

const Reach& ViewCells::ReachPastDoors(const IndexedView& view, Cell start) {
  reach_.From(view.ground().regions(), start, view.closed_doors());
  return reach_;
}

const Reach& ViewCells::ReachFrom(const IndexedView& view, Cell start) {
  if (view.closed().size() == view.closed_doors().size()) return ReachPastDoors(view, start);
  const BitGrid& open = Open(view);
  if (!regions_) {
    regions_.emplace(open, view.map().diagonal(), view.map().links(), absl::Span<const Rect>());
  }
  reach_.From(*regions_, start, {});
  return reach_;
}

}  // namespace wayfarer
