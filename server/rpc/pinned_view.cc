#include "server/rpc/pinned_view.h"

#include <utility>

namespace wayfarer::server {

absl::StatusOr<PinnedView> PinnedView::Of(MapCatalog::Pinned map, const v1::View& view,
                                          v1::Units units, Call& call) {
  // Some queries copy the map and clear each closed rectangle in it, which may be as large.
  constexpr size_t kMostCellsReadQuickly = 1 << 23;
  const IndexedMap& indexed = map->indexed;
  WAYFARER_ASSIGN(const ViewSpec spec, ViewFromProto(view, indexed.map()));
  WAYFARER_ASSIGN(const Measure measure, Measure::Of(units, indexed.map(), spec.agent_size));
  const size_t closed = spec.closed_doors.size() + spec.blocked.size();
  const bool slow = !indexed.Indexes(spec.agent_size) ||
                    closed * indexed.map().open().area() > kMostCellsReadQuickly;
  if (slow) WAYFARER_TRY(call.quick() ? call.Defer() : call.CheckRunning());
  return PinnedView{std::move(map), indexed.View(spec), measure};
}

Navigator& NavigatorFor(const Call& call) {
  thread_local Navigator navigator;
  navigator.finder().SetLimits(call.steps(), call.scratch_bytes(),
                               [&call] { return call.cancelled(); });
  return navigator;
}

}  // namespace wayfarer::server
