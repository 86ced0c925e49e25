#include "server/rpc/pinned_view.h"

#include <utility>

namespace wayfarer::server {

absl::StatusOr<PinnedView> PinnedView::Of(MapCatalog::Pinned map, const v1::View& view,
                                          v1::Units units, Call& call) {
  // Some queries copy the cells of a view that closes any.
  constexpr size_t kMostCellsCopiedQuickly = 1 << 20;
  const IndexedMap& indexed = map->indexed;
  WAYFARER_ASSIGN(const ViewSpec spec, ViewFromProto(view, indexed.map()));
  WAYFARER_ASSIGN(const Measure measure, Measure::Of(units, indexed.map(), spec.agent_size));
  const bool closes = !spec.closed_doors.empty() || !spec.blocked.empty();
  const bool slow = !indexed.Indexes(spec.agent_size) ||
                    (closes && indexed.map().open().area() > kMostCellsCopiedQuickly);
  if (slow && call.quick()) return call.Defer();
  return PinnedView{std::move(map), indexed.View(spec), measure};
}

Navigator& NavigatorFor(const Call& call) {
  thread_local Navigator navigator;
  navigator.budget() = Budget(call.steps(), [&call, left_over = navigator.finder().nodes()] {
    constexpr size_t kBytesOfANode = 128;
    const size_t nodes = navigator.finder().nodes();
    return call.cancelled() || (nodes != left_over && nodes > call.scratch_bytes() / kBytesOfANode);
  });
  return navigator;
}

}  // namespace wayfarer::server
