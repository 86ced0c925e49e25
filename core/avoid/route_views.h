#pragma once

#include <cstddef>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <utility>
#include <vector>

#include "core/avoid/group.h"
#include "core/avoid/limits.h"
#include "core/path/indexed_map.h"

namespace wayfarer::avoid {

// The map as the agents of one group are routed on it. Most steps plan no route, so views are made
// on first use. Any thread may call it, and all that it is given must outlive it.
class RouteViews {
 public:
  // Obstacles that cover more rectangles of cells than this are left to steering.
  static constexpr size_t kMaxFootprint = 4096;

  RouteViews(const IndexedMap& map, const Group& group, const Obstacles& obstacles, Meter& meter)
      : map_(map), group_(group), obstacles_(obstacles), meter_(meter) {}

  // Null if asked for one with the obstacles, and they are too many or cover nothing.
  std::shared_ptr<const IndexedView> For(int size, bool with_obstacles);

 private:
  const IndexedMap& map_;
  const Group& group_;
  const Obstacles& obstacles_;
  Meter& meter_;

  std::mutex mutex_;
  std::optional<std::vector<Rect>> footprint_;
  std::map<std::pair<int, bool>, std::shared_ptr<const IndexedView>> views_;
  size_t held_bytes_ = 0;  // Of the indexes in views_ that the map does not hold itself.
};

}  // namespace wayfarer::avoid
