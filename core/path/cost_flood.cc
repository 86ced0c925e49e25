#include "core/path/cost_flood.h"

#include <algorithm>

#include "core/path/box.h"

namespace wayfarer {

Rect CostFlood::WindowOf(const Request& request) {
  const Cost steps = request.limit / request.ground.costs().cheapest_step();
  if (!request.ground.hops().empty() || steps > Map::kMaxSide) return request.open.bounds();
  Box box;
  for (const Cell source : request.sources) box.Add(Box(source));
  return box.empty() ? Rect{} : box.rect().Grown(steps).ClippedTo(request.open.bounds());
}

inline void CostFlood::Expand(const Request& request, Entry entry) {
  const auto [cost, cell] = entry;
  Cost* const here = &costs_[PlaceOf(cell)];
  if (*here != cost) return;
  const Terrain& terrain = request.map.terrain();
  const StepCosts& step_costs = request.ground.costs();
  const bool outward = request.heading == Heading::kOutward;
  const unsigned steps = StepsUnder(request.map.diagonal())[request.open.Neighbourhood(cell)];
  // Most neighbours are settled, and a branch for each would be a guess: sift them out first.
  unsigned promising = 0;
  for (const Direction d : kDirections) {
    promising |= (here[kSteps[d].y * stride_ + kSteps[d].x] > cost + step_costs.cheapest_step(d))
                 << d;
  }
  for (promising &= steps; promising != 0; promising &= promising - 1) {
    const auto direction = static_cast<Direction>(std::countr_zero(promising));
    const Cell next = cell + kSteps[direction];
    const Cost total = cost + step_costs.Step(terrain.KindAt(outward ? next : cell), direction);
    Cost& known = here[kSteps[direction].y * stride_ + kSteps[direction].x];
    if (total >= known) continue;
    arrivals_[&known - costs_.data()] = direction;
    Push({known = total, next});
  }
  for (const Ground::Hop& hop : request.ground.HopsFrom(cell, request.heading)) {
    Cost& known = costs_[PlaceOf(hop.to)];
    if (!request.open.Get(hop.to) || cost + hop.cost >= known) continue;
    arrivals_[PlaceOf(hop.to)] = kLink;
    linked_from_[PlaceOf(hop.to)] = cell;
    far_.push_back({known = cost + hop.cost, hop.to});
    std::ranges::push_heap(far_, std::greater(), &Entry::cost);
  }
}

bool CostFlood::Run(const Request& request, Budget& budget) {
  window_ = WindowOf(request);
  stride_ = window_.width() + 2;
  limit_ = request.limit;
  costs_.assign(static_cast<size_t>(stride_) * (window_.height() + 2), limit_ + 1);
  arrivals_.assign(costs_.size(), kSource);
  linked_from_.clear();
  for (std::vector<Entry>& bucket : buckets_) bucket.clear();
  far_.clear();
  queued_ = 0;
  // If no step is cheaper than a bucket is wide, the order within a bucket does not matter.
  // Otherwise a cell may be expanded again, which costs time but never the result.
  const StepCosts& costs = request.ground.costs();
  bucket_shift_ = std::max(std::bit_width(costs.cheapest_step()) - 1,
                           std::bit_width(costs.dearest_step() / (kBuckets / 2)));

  for (const Cell source : request.sources) {
    if (std::exchange(costs_[PlaceOf(source)], 0) != 0) Push({0, source});
  }
  for (Cost turn = 0; queued_ > 0 || !far_.empty();) {
    if (queued_ == 0) turn = far_.front().cost >> bucket_shift_;
    while (!far_.empty() && far_.front().cost >> bucket_shift_ <= turn) {
      Push(far_.front());
      std::ranges::pop_heap(far_, std::greater(), &Entry::cost);
      far_.pop_back();
    }
    std::vector<Entry>& bucket = buckets_[turn & (kBuckets - 1)];
    if (bucket.empty()) {
      ++turn;
      continue;
    }
    // NOLINTNEXTLINE(modernize-loop-convert): the bucket may grow meanwhile.
    for (size_t i = 0; i < bucket.size(); ++i) Expand(request, bucket[i]);
    if (!budget.Spend(bucket.size())) return false;
    queued_ -= bucket.size();
    bucket.clear();
  }
  return true;
}

}  // namespace wayfarer
