#include "core/path/cost_flood.h"

#include <algorithm>

#include "core/path/box.h"
#include "core/path/onward_steps.h"

namespace wayfarer {
namespace {

// Erasing one place in so many takes as long as erasing them all.
constexpr size_t kFewPlaces = 8;

// A DirectionSet spelt out, so that it can be appended without a loop over its bits.
struct DirectionList {
  std::array<uint16_t, 8> directions;
  uint16_t count;
};

constexpr auto kDirectionLists = [] {
  std::array<DirectionList, 256> lists{};
  for (size_t set = 0; set < lists.size(); ++set) {
    for (const Direction direction : kDirections) {
      if ((set & Only(direction)) != 0) lists[set].directions[lists[set].count++] = direction;
    }
  }
  return lists;
}();

}  // namespace

Rect CostFlood::WindowOf(const Request& request) {
  const Cost steps = request.limit / request.ground.costs().cheapest_step();
  if (!request.ground.hops().empty() || steps > Map::kMaxSide) return request.open.bounds();
  Box box;
  for (const Cell source : request.sources) box.Add(Box(source));
  return box.empty() ? Rect{} : box.rect().Grown(steps).ClippedTo(request.open.bounds());
}

void CostFlood::Erase(size_t places) {
  if (places > capacity_) {
    spare_.reset(static_cast<Cost*>(std::calloc(places, sizeof(Cost))));
    arrivals_.reset(static_cast<uint8_t*>(std::calloc(places, 1)));
    if (!spare_ || !arrivals_) throw std::bad_alloc();
    capacity_ = places;
  } else if (touched_.size() > places_ / kFewPlaces) {
    std::fill_n(spare_.get(), places_, 0);
  } else {
    for (const uint32_t place : touched_) spare_[place] = 0;
  }
  places_ = places;
  touched_.clear();
  linked_from_.clear();
}

void CostFlood::Trim() {
  constexpr size_t kMostPlacesKept = 1 << 21;
  if (capacity_ > kMostPlacesKept) *this = CostFlood();
}

void CostFlood::ReachDirectly(Cell cell, Cost cost, uint8_t arrival) {
  spare_[PlaceOf(cell)] = ceiling_ - cost;
  arrivals_[PlaceOf(cell)] = arrival;
  touched_.push_back(PlaceOf(cell));
  if (reached_count_ == reached_.size()) reached_.emplace_back();
  reached_[reached_count_++] = {cost, cost, cell};
}

void CostFlood::Begin(const Request& request, int narrower_bits, Cost least_key) {
  window_ = WindowOf(request);
  layout_ = {{window_.left - 1, window_.top - 1}, static_cast<uint32_t>(window_.width() + 2)};
  ceiling_ = request.limit + 1;
  Erase(size_t{layout_.width} * (window_.height() + 1 + Places::kBand));
  // Without an estimate, no cell can lower the cost of another in a bucket this narrow.
  queue_.Reset(std::bit_width(request.ground.costs().cheapest_step()) - 1 - narrower_bits,
               least_key);
  reached_count_ = 0;
  for (const Cell source : request.sources) {
    if (At(source) != 0) ReachDirectly(source, 0, kSource);
  }
}

void CostFlood::TakeSteps(const Request& request, absl::Span<const Entry> cells) {
  // Copies, because the compiler must assume that a store to `arrivals` changes any member.
  const Places places = layout_;
  const Cost ceiling = ceiling_;
  Cost* const spare = spare_.get();
  uint8_t* const arrivals = arrivals_.get();

  const OnwardSteps* const careful = &OnwardUnder(request.map.diagonal());
  const std::array onward = {
      careful, request.map.diagonal() == DiagonalRule::kStrict ? &OnwardOnEvenGround() : careful};
  std::array<uint16_t, 8 * kMostAtOnce + 8> steps;  // 8 * the cell's index + the direction.
  size_t count = 0;
  for (size_t i = 0; i < cells.size(); ++i) {
    const Cell cell = cells[i].cell;
    const StepTable& table =
        (*onward[request.ground.IsEvenAround(cell)])[arrivals[places.Of(cell)]];
    const DirectionList& list = kDirectionLists[table[request.open.Neighbourhood(cell)]];
    for (size_t n = 0; n < list.directions.size(); ++n) {
      steps[count + n] = 8 * i + list.directions[n];
    }
    count += list.count;
  }

  Entry* out = reached_.data();
  const auto take_all = [&](auto kind_of_step) {
    const std::array<Cost, 2>* const costs = request.ground.costs().steps().data();
    for (const uint16_t step : absl::MakeConstSpan(steps.data(), count)) {
      const Entry& from = cells[step / 8];
      const auto direction = static_cast<Direction>(step % 8);
      const Cell next = from.cell + kSteps[direction];
      const Cost cost = from.cost + costs[kind_of_step(from.cell, next)][IsDiagonal(direction)];
      const uint32_t place = places.Of(next);
      const auto gain = static_cast<int64_t>(ceiling - cost - spare[place]);
      const int64_t if_better = -int64_t{gain > 0};
      spare[place] += gain & if_better;
      arrivals[place] ^= (arrivals[place] ^ direction) & if_better;
      *out = {cost, cost, next};
      out -= if_better;
    }
  };
  const Terrain& terrain = request.map.terrain();
  if (terrain.uniform()) {
    take_all([](Cell, Cell) { return 0; });
  } else {
    take_all([&terrain, outward = request.heading == Heading::kOutward](Cell from, Cell next) {
      return terrain.KindAt(outward ? next : from);
    });
  }
  reached_count_ = out - reached_.data();
  if (touched_.size() > places_ / kFewPlaces) return;
  for (const Entry& entry : reached()) touched_.push_back(places.Of(entry.cell));
}

void CostFlood::TakeLinks(const Request& request, absl::Span<const Entry> cells) {
  for (const Entry& from : cells) {
    for (const Ground::Hop& hop : request.ground.HopsFrom(from.cell, request.heading)) {
      if (!request.open.Get(hop.to) || from.cost + hop.cost >= std::min(At(hop.to), ceiling_)) {
        continue;
      }
      ReachDirectly(hop.to, from.cost + hop.cost, kLink);
      linked_from_[PlaceOf(hop.to)] = from.cell;
    }
  }
}

size_t CostFlood::Advance(const Request& request, size_t most, Cost limit) {
  const size_t taken = queue_.Take({taken_.data(), most}, limit);
  size_t live = 0;
  for (size_t i = 0; i < taken; ++i) {
    const Entry entry = taken_[i];
    taken_[live] = entry;
    live += (spare_[PlaceOf(entry.cell)] == ceiling_ - entry.cost) & (entry.key < limit);
  }
  TakeSteps(request, {taken_.data(), live});
  if (!request.ground.hops().empty()) TakeLinks(request, {taken_.data(), live});
  return taken;
}

bool CostFlood::Run(const Request& request, Budget& budget) {
  Begin(request, /*narrower_bits=*/0, 0);
  while (true) {
    for (const Entry& entry : reached()) queue_.Push(entry);
    const size_t taken = Advance(request, kMostAtOnce, kNoPath);
    if (taken == 0) return true;
    if (!budget.Spend(taken)) return false;
  }
}

}  // namespace wayfarer
