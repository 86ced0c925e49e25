#include "core/path/bounds_flood.h"

#include <array>
#include <limits>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/path/bounds_flood.cc"
#include "hwy/foreach_target.h"  // Must come before highway.h.
#include "hwy/highway.h"

HWY_BEFORE_NAMESPACE();
namespace wayfarer::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

// First settles the corner graph. Any other cell is joined directly to the last corner on its way,
// by steps in two directions that may come in any order, so two raster sweeps reach them all.
template <typename Lane>
class Flooder {
 public:
  Flooder(const FloodPlan& plan, absl::Span<FloodSource> sources, FloodMemory& memory)
      : plan_(plan),
        sources_(sources),
        memory_(memory),
        at_slots_(static_cast<Lane*>(memory.at_slots.get())),
        at_corners_(static_cast<Lane*>(memory.at_corners.get())),
        no_label_((Lane{1} << plan.label_bits) - 1) {}

  void Run() {
    std::fill_n(at_slots_, kLanes, kUnreached);
    std::fill_n(at_corners_, (plan_.graph.size() + 1) * kLanes, kUnreached);
    Seed();
    SettleCorners();
    const std::vector<int>& first_row = plan_.first_row;
    for (int y = 0; y < first_row.back(); ++y) SweepDown(y);
    for (size_t band = first_row.size() - 1; band-- > 0;) {
      const int end = first_row[band + 1];
      const bool overwritten = end < first_row.back();
      for (int y = first_row[band] + 1; overwritten && y < end; ++y) SweepDown(y);
      for (int y = end - 1; y >= first_row[band]; --y) SweepUp(y);
    }
  }

 private:
  static constexpr size_t kLanes = FloodMemory::kBytesPerValue / sizeof(Lane);
  // Half the range, so that adding an edge never wraps. Its low bits read as "no label".
  static constexpr Lane kUnreached = std::numeric_limits<Lane>::max() / 2;
  static constexpr uint32_t kBucketWidth = 2048;

  using Tag = hn::CappedTag<Lane, kLanes>;
  using Site = FloodPlan::Site;

  Lane Shifted(uint32_t cost) const { return Lane{cost} << plan_.label_bits; }
  Lane* AtCorner(CornerGraph::Id corner) const { return at_corners_ + (corner + 1) * kLanes; }
  Lane* AtSlot(size_t slot) const { return at_slots_ + slot * kLanes; }

  // The order is only roughly by distance. That costs some repeated work, never a wrong result.
  void Enqueue(CornerGraph::Id corner, uint32_t distance) {
    if (memory_.queued_at[corner] != 0) return;
    memory_.queued_at[corner] = distance | 1;
    memory_.buckets[distance / kBucketWidth & (memory_.buckets.size() - 1)].push_back(corner);
    ++queued_;
  }

  void Seed() {
    for (size_t lane = 0; lane < sources_.size(); ++lane) {
      AtCorner(sources_[lane].corner)[lane] = no_label_;
      Enqueue(sources_[lane].corner, 0);
      for (const FloodSource::Seed& seed : sources_[lane].seeds) {
        Lane& value = AtCorner(seed.corner)[lane];
        value = std::min(value, Shifted(seed.cost) | seed.label);
        Enqueue(seed.corner, seed.cost);
      }
    }
  }

  void SettleCorners() {
    for (size_t turn = 0; queued_ > 0; ++turn) {
      std::vector<CornerGraph::Id>& bucket = memory_.buckets[turn & (memory_.buckets.size() - 1)];
      for (size_t i = 0; i < bucket.size(); ++i) {
        const CornerGraph::Id soon = bucket[std::min(i + 4, bucket.size() - 1)];
        __builtin_prefetch(plan_.graph.edges(soon).data());
        __builtin_prefetch(AtCorner(soon));
        RelaxEdges(bucket[i]);
      }
      queued_ -= bucket.size();
      bucket.clear();
    }
  }

  // Whether an edge improves its end is too random to branch on, so those that do are listed first.
  void RelaxEdges(CornerGraph::Id corner) {
    const Tag d;
    uint32_t* const queued_at = memory_.queued_at.data();
    Lane* const corners = AtCorner(0);
    const uint32_t distance = std::exchange(queued_at[corner], 0);
    const Lane* from = corners + corner * kLanes;
    const absl::Span<const CornerGraph::Edge> edges = plan_.graph.edges(corner);
    if (improving_.size() < edges.size()) improving_.resize(edges.size());
    CornerGraph::Edge* end = improving_.data();
    for (const CornerGraph::Edge edge : edges) {
      Lane* to = corners + edge.to * kLanes;
      const auto step = hn::Set(d, Shifted(edge.cost));
      auto changes = hn::Zero(d);
      for (size_t i = 0; i < kLanes; i += hn::Lanes(d)) {
        const auto before = hn::Load(d, to + i);
        const auto after = hn::Min(before, hn::Add(hn::Load(d, from + i), step));
        hn::Store(after, d, to + i);
        changes = hn::Or(changes, hn::Xor(before, after));
      }
      *end = edge;
      end += !hn::AllTrue(d, hn::Eq(changes, hn::Zero(d))) & (queued_at[edge.to] == 0);
    }
    for (const auto* edge = improving_.data(); edge != end; ++edge) {
      Enqueue(edge->to, distance + edge->cost);
    }
  }

  // The least of `own` and of the ways from the row `across` and from the slot `beside`.
  template <typename Vector>
  HWY_INLINE Vector Best(Vector own, Site::Across across, size_t beside, size_t i, Vector straight,
                         Vector diagonal) const {
    const Tag d;
    const auto load = [&](size_t slot)
                          HWY_ATTR { return hn::Load(d, at_slots_ + slot * kLanes + i); };
    // Where there is no diagonal step, the site straight across stands in, at a cost that loses.
    const Vector slanted =
        hn::Min(load(across.slot - across.west), load(across.slot + across.east));
    const Vector far =
        hn::Min(hn::Min(own, hn::Add(slanted, diagonal)), hn::Add(load(across.slot), straight));
    return hn::Min(far, hn::Add(load(beside), straight));
  }

  void SweepDown(int y) {
    const Tag d;
    const auto straight = hn::Set(d, Shifted(kStraightCost));
    const auto diagonal = hn::Set(d, Shifted(kDiagonalCost));
    size_t slot = plan_.first_slot[y];
    for (const Site site : SitesOfRow(y)) {
      const size_t west = (slot - 1) * site.joins_west;
      for (size_t i = 0; i < kLanes; i += hn::Lanes(d)) {
        const auto settled = hn::Load(d, at_corners_ + site.corner * kLanes + i);
        hn::Store(Best(settled, site.up, west, i, straight, diagonal), d, AtSlot(slot) + i);
      }
      ++slot;
    }
  }

  // Values are final here. Boxes grow once for each stretch of a row that has one label.
  void SweepUp(int y) {
    const Tag d;
    const auto straight = hn::Set(d, Shifted(kStraightCost));
    const auto diagonal = hn::Set(d, Shifted(kDiagonalCost));
    const auto label_mask = hn::Set(d, no_label_);
    const absl::Span<const Site> row = SitesOfRow(y);
    if (row.empty()) return;
    const size_t first = plan_.first_slot[y];
    const size_t last = first + row.size() - 1;
    stretch_right_.fill(row.back().x);
    for (size_t slot = last; slot >= first; --slot) {
      const Site site = row[slot - first];
      const size_t east = (slot + 1) * site.joins_east;
      const Lane* previous = AtSlot(std::min(slot + 1, last));
      auto changes = hn::Zero(d);
      for (size_t i = 0; i < kLanes; i += hn::Lanes(d)) {
        const auto best =
            Best(hn::Load(d, AtSlot(slot) + i), site.down, east, i, straight, diagonal);
        hn::Store(best, d, AtSlot(slot) + i);
        changes = hn::Or(changes, hn::Xor(best, hn::Load(d, previous + i)));
      }
      if (HWY_UNLIKELY(!hn::AllTrue(d, hn::Eq(hn::And(changes, label_mask), hn::Zero(d))))) {
        EndStretches(LanesWithOtherLabel(slot, slot + 1), slot + 1, {row[slot + 1 - first].x, y},
                     site.x);
      }
    }
    EndStretches((1U << kLanes) - 1, first, {row.front().x, y}, 0);
  }

  absl::Span<const Site> SitesOfRow(int y) const {
    return {plan_.sites.data() + plan_.first_site[y],
            plan_.first_site[y + 1] - plan_.first_site[y]};
  }

  uint32_t LanesWithOtherLabel(size_t a, size_t b) const {
    const Tag d;
    uint32_t lanes = 0;
    for (size_t i = 0; i < kLanes; i += hn::Lanes(d)) {
      const auto bits = hn::Xor(hn::Load(d, AtSlot(a) + i), hn::Load(d, AtSlot(b) + i));
      std::array<uint8_t, 8> mask{};
      hn::StoreMaskBits(d, hn::Ne(hn::And(bits, hn::Set(d, no_label_)), hn::Zero(d)), mask.data());
      lanes |= (mask[0] | mask[1] << 8) << i;
    }
    return lanes;
  }

  // In each of `lanes`, a stretch ends at `left`, whose value is in `slot`, and the next one begins
  // at `next_x`.
  void EndStretches(uint32_t lanes, size_t slot, Cell left, int next_x) {
    for (lanes &= (1U << sources_.size()) - 1; lanes != 0; lanes &= lanes - 1) {
      const int lane = std::countr_zero(lanes);
      std::vector<Box>& bounds = sources_[lane].bounds;
      if (const Lane label = AtSlot(slot)[lane] & no_label_; label < bounds.size()) {
        bounds[label].Add(Box(left, {stretch_right_[lane], left.y}));
      }
      stretch_right_[lane] = next_x;
    }
  }

  const FloodPlan& plan_;
  const absl::Span<FloodSource> sources_;
  FloodMemory& memory_;
  Lane* const at_slots_;
  Lane* const at_corners_;
  const Lane no_label_;
  size_t queued_ = 0;
  std::vector<CornerGraph::Edge> improving_;
  std::array<int, kLanes> stretch_right_{};
};

}  // namespace

void FloodLanes(const FloodPlan& plan, absl::Span<FloodSource> sources, FloodMemory& memory) {
  if (plan.wide) {
    Flooder<uint64_t>(plan, sources, memory).Run();
  } else {
    Flooder<uint32_t>(plan, sources, memory).Run();
  }
}

}  // namespace wayfarer::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace wayfarer {

HWY_EXPORT(FloodLanes);

void Flood(const FloodPlan& plan, absl::Span<FloodSource> sources, FloodMemory& memory) {
  HWY_DYNAMIC_DISPATCH(FloodLanes)(plan, sources, memory);
}

}  // namespace wayfarer
#endif
