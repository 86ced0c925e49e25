#pragma once

#include "core/htn/model/walking.h"
#include "server/rpc/pinned_view.h"

namespace wayfarer::server {

// Answers a domain's `distance` and `reachable` with shortest paths on a stored map. A place that
// is blocked or outside the map cannot be reached. Use it on the thread that made it.
class MapWalking final : public htn::Walking {
 public:
  // Takes this thread's navigator, with a fresh budget. The view must outlive this.
  MapWalking(const PinnedView& at, const Call& call)
      : at_(at), finder_(NavigatorFor(call).finder()) {}

  std::optional<double> Distance(htn::Position from, htn::Position to) override {
    const PathResult path = finder_.Measure(at_.view, CellAt(from), CellAt(to));
    if (path.outcome != PathOutcome::kFound) return std::nullopt;
    return at_.measure.FromCells(path.cost);
  }

  bool Reachable(htn::Position from, htn::Position to) override {
    return Distance(from, to).has_value();
  }

  // Whether path searches have used up their budget, so that some answers were wrong.
  bool exhausted() const { return finder_.budget().spent(); }

 private:
  Cell CellAt(htn::Position position) const {
    return at_.measure.ToCell(Position{position.x, position.y});
  }

  const PinnedView& at_;
  PathFinder& finder_;
};

}  // namespace wayfarer::server
