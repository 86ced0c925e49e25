#include "core/avoid/neighbours.h"

#include "tests/core/avoid/game.h"

namespace wayfarer::avoid {
namespace {

TEST(NeighbourIndex, AgreesWithLookingAtEveryPair) {
  for (int seed = 0; seed < 40; ++seed) {
    SCOPED_TRACE(seed);
    test::Dice dice(seed);
    std::vector<Vec2> centres(dice.Between(1, 400));
    std::vector<Presence> presences;
    for (Vec2& centre : centres) {
      const double spread = dice.Chance(0.5) ? 10 : 100;
      centre = {1e6 + Uniform(dice, 0, spread), Uniform(dice, 0, spread)};
      presences.push_back({static_cast<float>(Uniform(dice, 0, dice.Chance(0.02) ? 20 : 1)),
                           static_cast<float>(Uniform(dice, 0, 30)), 1U << dice.Below(2),
                           static_cast<uint32_t>(dice.Below(4))});
    }
    if (centres.size() > 20 && seed % 2 == 0) centres[0] = {-1e9, 1e9};
    const auto to_rim = [&](size_t from, size_t to) {
      return std::max(0.0, Length(centres[to] - centres[from]) - presences[to].radius);
    };
    NeighbourIndex index;
    index.Build(centres, presences);
    const int limit = dice.Between(1, kMaxNeighbours);

    Neighbourhood found;
    for (size_t slot = 0; slot < centres.size(); ++slot) {
      const size_t lane = slot % kBlockSize;
      if (lane == 0) index.Find(slot / kBlockSize, limit, found);
      const size_t self = index.agents()[slot];
      const double range = presences[self].range;
      std::vector<double> expected(limit, range);
      for (size_t other = 0; other < centres.size(); ++other) {
        const bool seen = other != self && (presences[other].layers & presences[self].avoids) != 0;
        if (seen) expected.push_back(to_rim(self, other));
      }
      std::sort(expected.begin(), expected.end());
      for (int k = 0; k < limit; ++k) {
        const double got =
            k < found.count[lane] ? to_rim(self, index.agents()[found.slot[k][lane]]) : range;
        ASSERT_NEAR(got, expected[k], 0.01) << "agent " << self << ", neighbour " << k;
      }
    }
  }
}

TEST(HilbertOrder, VisitsAGridWithoutAJump) {
  std::vector<Vec2> points;
  for (int y = 0; y < 32; ++y) {
    for (int x = 0; x < 32; ++x) points.push_back({1.0 * x, 1.0 * y});
  }
  HilbertOrder curve;
  const auto order = curve.Of(points);
  for (size_t i = 1; i < order.size(); ++i) {
    ASSERT_EQ(Length(points[order[i]] - points[order[i - 1]]), 1) << i;
  }
}

}  // namespace
}  // namespace wayfarer::avoid
