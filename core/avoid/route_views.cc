#include "core/avoid/route_views.h"

#include "core/avoid/footprint.h"

namespace wayfarer::avoid {

std::shared_ptr<const IndexedView> RouteViews::For(int size, bool with_obstacles) {
  if (with_obstacles && obstacles_.empty()) return nullptr;
  const std::lock_guard lock(mutex_);
  if (const auto known = views_.find({size, with_obstacles}); known != views_.end()) {
    return known->second;
  }
  if (with_obstacles && !footprint_) {
    footprint_ = FootprintOf(obstacles_, map_.map(), kMaxFootprint);
  }
  if (with_obstacles && (footprint_->empty() || footprint_->size() > kMaxFootprint)) return nullptr;

  // Agents of many sizes must not keep an index alive for each. Those that are let go may have to
  // be built again, which is paid for here.
  constexpr size_t kMostHeldBytes = size_t{256} << 20;
  constexpr size_t kBytesBuiltInAStep = 16;
  if (held_bytes_ > kMostHeldBytes) {
    meter_.Spend(std::exchange(held_bytes_, 0) / kBytesBuiltInAStep);
    views_.clear();
  }
  ViewSpec spec = {size, group_.closed_doors, group_.blocked};
  if (with_obstacles) {
    spec.blocked.insert(spec.blocked.end(), footprint_->begin(), footprint_->end());
  }
  auto view = std::make_shared<const IndexedView>(map_.ViewWithoutSqueezes(spec));
  if (!map_.Indexes(size) || &view->map() != &map_.map()) held_bytes_ += view->index().bytes();
  return views_[{size, with_obstacles}] = std::move(view);
}

}  // namespace wayfarer::avoid
