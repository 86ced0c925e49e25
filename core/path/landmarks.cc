#include "core/path/landmarks.h"

#include <optional>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "core/path/cost_flood.h"
#include "core/status.h"

namespace wayfarer {
namespace {

// Larger costs are cut off here, which weakens the bound but keeps it true.
constexpr Cost kLargestBearing = 1 << 29;

std::optional<Cell> CellOfLargestRegion(const Ground& ground) {
  absl::flat_hash_map<Regions::Id, size_t> sizes;
  std::optional<Cell> best;
  size_t largest = 0;
  ground.open().ForEachSet([&](Cell cell) {
    const size_t size = ++sizes[ground.regions().Of(cell)];
    if (size <= largest) return;
    largest = size;
    best = cell;
  });
  return best;
}

}  // namespace

absl::StatusOr<Landmarks> Landmarks::Build(const Map& map, const Ground& ground,
                                           BuildContext& context) {
  constexpr double kSecondsPerCell = 2 * kCount * 40e-9;
  const BitGrid& open = ground.open();
  WAYFARER_TRY(context.CheckFits(open.area() * (sizeof(Bearings) + 3 * sizeof(Cost)),
                                 open.area() * kSecondsPerCell));
  Landmarks landmarks;
  landmarks.width_ = open.width();
  landmarks.bearings_ = LargeArray<Bearings>(open.area());
  const auto place_of = [&](Cell cell) {
    return static_cast<size_t>(cell.y) * open.width() + cell.x;
  };
  const std::optional<Cell> seed = CellOfLargestRegion(ground);
  if (!seed) return landmarks;

  // Each landmark is the cell furthest from the earlier ones, and the first the furthest from the
  // seed.
  std::array<CostFlood, 2> floods;
  std::vector<Cost> nearest(open.area(), kNoPath);
  Cell landmark = *seed;
  for (int i = -1; i < kCount; ++i) {
    context.workers.ForEach(i < 0 ? 1 : 2, [&](size_t heading, int) {
      Budget budget(Budget::kUnlimited, [&] { return context.cancelled.load(); });
      floods[heading].Run({map, ground, open, {&landmark, 1}, static_cast<Heading>(heading)},
                          budget);
    });
    WAYFARER_TRY(context.CheckRunning());
    const auto bearing = [&](Cost cost) -> int32_t {
      return std::min(cost >> landmarks.shift_, kLargestBearing);
    };
    Cost furthest = 0;
    open.ForEachSet([&](Cell cell) {
      Cost cost = floods[0].At(cell);
      if (i >= 0) {
        landmarks.bearings_[place_of(cell)][i] = bearing(cost);
        landmarks.bearings_[place_of(cell)][kCount + i] = -bearing(floods[1].At(cell));
        cost = nearest[place_of(cell)] = std::min(nearest[place_of(cell)], cost);
      }
      if (cost == kNoPath || cost <= furthest) return;
      furthest = cost;
      landmark = cell;
    });
    if (i < 0) landmarks.shift_ = std::bit_width(4 * furthest / kLargestBearing);
    context.progress = (i + 1.0) / kCount;
  }
  return landmarks;
}

}  // namespace wayfarer
