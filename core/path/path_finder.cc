#include "core/path/path_finder.h"

#include <algorithm>

#include "absl/container/flat_hash_set.h"
#include "core/path/jump_search.h"
#include "core/path/step_search.h"

namespace wayfarer {

void PathFinder::SetLimits(int64_t steps, size_t bytes, std::function<bool()> cancelled) {
  // What earlier searches took must not count, or an answer would depend on them.
  frontier_.Clear();
  flood_.ForgetCellsSought();
  most_bytes_ = bytes;
  cancelled_ = std::move(cancelled);
  budget_ = Budget(steps, [this] {
    return 128 * frontier_.size() + 32 * flood_.cells_sought() > most_bytes_ || cancelled_();
  });
}

inline Cost PathFinder::SearchStoredMap(const IndexedView& view, const Search& search) {
  const PathIndex& index = view.index();
  if (index.labels) {
    return LabelOrigin(*index.labels, search.start, label_scratch_).To(search.goal, search.path);
  }
  if (!index.ground->regions().MayConnect(search.start, search.goal)) return kNoPath;
  return index.bounds ? SearchBounds(*index.jumps, *index.bounds, search)
                      : SearchJumps(*index.jumps, search);
}

inline Cost PathFinder::Solve(const IndexedView& view, Cell start, Cell goal, Waypoints* path) {
  path_.Start(start);
  const Search search{start, goal, budget_, frontier_, path};
  const bool as_stored = view.closed().empty() && view.index().jumps;
  return as_stored ? SearchStoredMap(view, search) : SearchView(view, search);
}

inline PathResult PathFinder::ResultOf(const IndexedView& view, Cost cost,
                                       const Waypoints* path) const {
  if (cost == kNoPath) {
    return {budget_.spent() ? PathOutcome::kOverBudget : PathOutcome::kUnreachable};
  }
  const double length = view.ground().costs().ToLength(cost);
  if (path == nullptr) return {PathOutcome::kFound, length};
  return {PathOutcome::kFound, length, path->points(), path->links()};
}

inline PathResult PathFinder::Answer(const IndexedView& view, Cell start, Cell goal,
                                     Waypoints* path) {
  if (!view.stored().Contains(start) || !view.stored().Contains(goal)) {
    return {PathOutcome::kOutOfBounds};
  }
  if (!view.Open(start)) return {PathOutcome::kStartBlocked};
  if (!view.Open(goal)) return {PathOutcome::kGoalBlocked};
  return ResultOf(view, Solve(view, start, goal, path), path);
}

PathResult PathFinder::Find(const IndexedView& view, Cell start, Cell goal) {
  return Answer(view, start, goal, &path_);
}

PathResult PathFinder::Measure(const IndexedView& view, Cell start, Cell goal) {
  return Answer(view, start, goal, nullptr);
}

Cost PathFinder::CostBetween(const IndexedView& view, Cell start, Cell goal) {
  return Solve(view, start, goal, nullptr);
}

// For what the indexes cannot answer alone: a view that closes cells, or a map without jumps.
Cost PathFinder::SearchView(const IndexedView& view, const Search& search) {
  const Regions& regions = view.ground().regions();
  if (!regions.MayConnect(search.start, search.goal)) return kNoPath;
  const auto cut_off = [&] {
    return (!view.closed_doors().empty() || regions.has_one_way_links()) &&
           !cells_.ReachPastDoors(view, search.start).Includes(search.goal);
  };
  // Labels are quicker than that test, and the other indexes slower.
  if (!view.index().labels && cut_off()) return kNoPath;
  budget_.Spend(view.closed().size() / 16);
  const PathIndex& index = view.index();
  const auto reachable = [&] { return cells_.ReachFrom(view, search.start).Includes(search.goal); };
  const size_t cells_per_step = index.jumps ? 512 : 32;  // As fast as the test reads them.
  const int64_t patience = cells_.KnowsReach(view) ? 0 : view.stored().area() / cells_per_step;
  const Doubt doubt = {patience, reachable};
  Search doubting = search;
  doubting.doubt = &doubt;
  if (!index.jumps) {
    return SearchSteps(
        {view.map(), view.ground(), cells_.Open(view), index.landmarks.get(), flood_}, doubting);
  }

  // A stored path that touches nothing closed is still shortest.
  const Cost cost = SearchStoredMap(view, {search.start, search.goal, budget_, frontier_, &path_});
  if (cost == kNoPath || !Touches(path_.points(), view.closed())) return cost;
  if (index.labels && cut_off()) return kNoPath;
  return detours_.Run({view, *index.jumps, index.labels.get(), label_scratch_}, doubting,
                      path_.points());
}

PathResult PathFinder::FindNearest(const IndexedView& view, Cell start,
                                   absl::Span<const Cell> goals) {
  if (goals.size() == 1) return Find(view, start, goals[0]);
  if (!view.stored().Contains(start)) return {PathOutcome::kOutOfBounds};
  if (!view.Open(start)) return {PathOutcome::kStartBlocked};
  const BitGrid& open = cells_.Open(view);
  const Reach& reach = cells_.ReachPastDoors(view, start);
  candidates_.clear();
  bool any_open = false;
  for (const Cell goal : goals) {
    if (!open.Contains(goal) || !open.Get(goal)) continue;
    any_open = true;
    if (reach.Includes(goal)) candidates_.push_back({0, goal});
  }
  if (candidates_.empty()) {
    return {any_open ? PathOutcome::kUnreachable : PathOutcome::kGoalBlocked};
  }
  if (!budget_.Spend(goals.size() / 2)) return {PathOutcome::kOverBudget};
  if (const std::optional<PathResult> path = TryEachGoal(view, start)) return *path;

  Box bounds;
  absl::flat_hash_set<uint32_t> wanted;
  for (const Candidate& candidate : candidates_) {
    bounds.Add(Box(candidate.goal));
    wanted.insert(Packed(candidate.goal));
  }
  path_.Start(start);
  const Cost cost = SearchStepsToAny(
      {view.map(), view.ground(), open, nullptr, flood_}, start,
      {bounds.rect(), [&](Cell cell) { return wanted.contains(Packed(cell)); }}, budget_, path_);
  return ResultOf(view, cost, &path_);
}

// Measures the candidates in the order of a lower bound, until none that is left can be nearer.
// Gives up after a few, where one search for all is likely to be quicker.
std::optional<PathResult> PathFinder::TryEachGoal(const IndexedView& view, Cell start) {
  constexpr size_t kMostTries = 16;
  const PathIndex& index = view.index();
  if (index.labels) {
    LabelOrigin origin(*index.labels, start, label_scratch_);
    for (Candidate& candidate : candidates_) candidate.least = origin.To(candidate.goal);
  } else if (index.jumps) {
    for (Candidate& candidate : candidates_) candidate.least = Octile(start, candidate.goal);
  } else if (index.landmarks) {
    for (Candidate& candidate : candidates_) {
      candidate.least = index.landmarks->LeastCost(start, candidate.goal);
    }
  } else {
    return std::nullopt;
  }
  const size_t sorted = std::min(candidates_.size(), kMostTries + 1);
  std::ranges::partial_sort(candidates_, candidates_.begin() + sorted, {}, &Candidate::least);
  Candidate best = {kNoPath, start};
  for (size_t i = 0; i < sorted && candidates_[i].least < best.least; ++i) {
    if (i == kMostTries) return std::nullopt;
    const Cost cost = CostBetween(view, start, candidates_[i].goal);
    if (cost < best.least) best = {cost, candidates_[i].goal};
  }
  if (best.least == kNoPath || budget_.spent()) return ResultOf(view, kNoPath, nullptr);
  return Find(view, start, best.goal);
}

}  // namespace wayfarer
