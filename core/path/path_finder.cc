#include "core/path/path_finder.h"

#include <optional>

#include "core/path/jump_search.h"
#include "core/path/step_search.h"

namespace wayfarer {

PathResult PathFinder::Find(const IndexedView& view, Cell start, Cell goal) {
  return Answer(view, start, goal, &path_);
}

PathResult PathFinder::Measure(const IndexedView& view, Cell start, Cell goal) {
  return Answer(view, start, goal, nullptr);
}

inline Cost PathFinder::SearchStoredMap(const IndexedView& view, const Search& search) {
  const PathIndex& index = view.index();
  if (index.labels) {
    index.labels->PrefetchLabel(search.goal);
    return LabelOrigin(*index.labels, search.start, label_scratch_).To(search.goal, search.path);
  }
  if (!index.ground->regions().MayConnect(search.start, search.goal)) return kNoPath;
  return index.bounds ? SearchBounds(*index.jumps, *index.bounds, search)
                      : SearchJumps(*index.jumps, search);
}

inline PathResult PathFinder::Answer(const IndexedView& view, Cell start, Cell goal,
                                     Waypoints* path) {
  if (!view.stored().Contains(start) || !view.stored().Contains(goal))
    return {PathOutcome::kOutOfBounds};
  if (!view.Open(start)) return {PathOutcome::kStartBlocked};
  if (!view.Open(goal)) return {PathOutcome::kGoalBlocked};

  path_.Start(start);
  const Search search{start, goal, budget_, frontier_, path};
  const bool as_stored = view.closed().empty() && view.index().jumps;
  const Cost cost = as_stored ? SearchStoredMap(view, search) : SearchAroundClosed(view, search);
  if (cost == kNoPath)
    return {budget_.spent() ? PathOutcome::kOverBudget : PathOutcome::kUnreachable};
  const double length = view.ground().costs().ToLength(cost);
  if (path == nullptr) return {PathOutcome::kFound, length};
  return {PathOutcome::kFound, length, path->points(), path->links()};
}

Cost PathFinder::SearchAroundClosed(const IndexedView& view, const Search& search) {
  const Regions& regions = view.ground().regions();
  if (!regions.MayConnect(search.start, search.goal)) return kNoPath;
  const auto cut_off = [&] {
    return (!view.closed_doors().empty() || regions.has_one_way_links()) &&
           !cells_.ReachPastDoors(view, search.start).Includes(search.goal);
  };
  // Labels are quicker than that test, and the other indexes slower.
  if (!view.index().labels && cut_off()) return kNoPath;
  if (view.index().jumps) {
    // A stored path that touches nothing closed is still shortest.
    const Cost cost =
        SearchStoredMap(view, {search.start, search.goal, budget_, frontier_, &path_});
    if (cost == kNoPath || !Touches(path_.points(), view.closed())) return cost;
    path_.Start(search.start);
  }
  if (view.index().labels && cut_off()) return kNoPath;
  return SearchView(view, search);
}

Cost PathFinder::SearchView(const IndexedView& view, const Search& search) {
  const PathIndex& index = view.index();
  if (!index.corners) {
    return SearchSteps({view.map(), view.ground(), cells_.Open(view), index.landmarks.get()},
                       search);
  }
  std::optional<LabelOrigin> to_goal;
  if (index.labels) to_goal.emplace(*index.labels, search.goal, label_scratch_);
  return detours_.Run({view, *index.jumps, *index.corners, to_goal ? &*to_goal : nullptr}, search);
}

}  // namespace wayfarer
