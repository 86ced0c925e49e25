#pragma once

#include <array>
#include <cstdint>
#include <cstring>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/types/span.h"
#include "core/path/corner_labels.h"
#include "core/path/large_array.h"

namespace wayfarer {

// The entries of one cell's label, by hub. Use one per thread, with any map.
//
// Each value also carries the number of the query that wrote it, counting down. So whatever earlier
// queries left behind is larger than all that this one wrote, and nothing needs clearing.
class HubTable {
 public:
  static constexpr int kEntryBits = 52;

  // Makes every entry stale.
  void Begin(size_t hubs) {
    if (epoch_ == 0 || values_.size() < hubs) [[unlikely]] {
      epoch_ = kOldest;
      values_.assign(std::max(hubs, values_.size()), epoch_);
    }
    epoch_ -= kEpoch;
  }

 private:
  friend class CellLabels;

  static constexpr uint64_t kEpoch = uint64_t{2} << kEntryBits;  // Above the sum of two entries.
  static constexpr uint64_t kOldest = -kEpoch;

  std::vector<uint64_t> values_;
  uint64_t epoch_ = 0;
};

// A hub label for every open cell, so that a query reads two short arrays and little else.
//
// A label begins with a byte for each direction: how many steps are free that way. Each entry is
// the cost to a hub above the id of the trail there, in as few bytes as the map allows: most often
// five.
class CellLabels {
 public:
  using Label = absl::Span<const uint8_t>;

  static absl::StatusOr<CellLabels> Build(const BitGrid& open, const JumpTable& table,
                                          const CornerGraph& graph, const CornerLabels& corners,
                                          BuildContext& context);

  size_t bytes() const {
    return first_byte_.bytes() + bytes_.bytes() + hub_of_block_.size() * sizeof(uint16_t);
  }

  Label Of(Cell cell) const {
    const uint32_t* range = RangeOf(cell);
    return {&bytes_[range[0]], range[1] - range[0]};
  }

  void PrefetchAddress(Cell cell) const { __builtin_prefetch(RangeOf(cell)); }
  static void Prefetch(Label label) {
    // A fixed count keeps the loop predictable; the processor follows on through longer labels.
    constexpr int kLines = 6;
    for (int line = 0; line < kLines; ++line) __builtin_prefetch(label.data() + 64 * line);
  }

  // False if the leg from one labelled cell to another, `offset` away, is blocked. True is certain
  // unless a part of the leg is longer than kMostFreeSteps.
  static constexpr int kMostFreeSteps = 255;
  static bool LegMayBeFree(Label from, Label to, Cell offset) {
    static constexpr std::array kDiagonalOf = {kSouthEast, kSouthWest, kNorthEast, kNorthWest};
    static constexpr std::array kBackwardOf = {kNorth, kNorth, kSouth, kSouth,
                                               kWest,  kEast,  kWest,  kEast};
    const int dx = std::abs(offset.x);
    const int dy = std::abs(offset.y);
    const int quadrant = (offset.x < 0) + 2 * (offset.y < 0);
    const int straights = std::abs(dx - dy);
    const int diagonals = (dx + dy - straights) >> 1;
    return (from[kDiagonalOf[quadrant]] >= std::min(diagonals, kMostFreeSteps)) &
           (to[kBackwardOf[quadrant + 4 * (dx > dy)]] >= std::min(straights, kMostFreeSteps));
  }

  void Spread(Label origin, HubTable& table) const {
    table.Begin(hub_count_);
    uint64_t* const values = table.values_.data();
    const uint64_t epoch = table.epoch_;
    ForEachEntry(origin, [=](uint64_t entry, size_t hub) { values[hub] = epoch + entry; });
  }

  Meeting Meet(const HubTable& origin, Label other) const {
    const uint64_t* const values = origin.values_.data();
    const uint64_t trail_mask = trail_mask_;
    // Two minima take turns, so that neither comparison waits for the one before it.
    uint64_t best = UINT64_MAX;
    uint64_t other_best = UINT64_MAX;
    ForEachEntry(other, [&](uint64_t entry, size_t hub) {
      best = std::exchange(other_best, std::min(best, (values[hub] & ~trail_mask) + entry));
    });
    best = std::min(best, other_best) - origin.epoch_;
    if (best >= HubTable::kEpoch) return {};
    const auto trail = static_cast<Trails::Id>(best & trail_mask);
    return {best >> trail_bits_,
            static_cast<Trails::Id>(values[hub_of_block_[trail / Trails::kBlock]] & trail_mask),
            trail};
  }

  // Calls visit(hub, cost) for each entry; for some, twice.
  template <typename Visit>
  void ForEachHub(Label label, Visit visit) const {
    ForEachEntry(label, [&](uint64_t entry, size_t hub) { visit(hub, entry >> trail_bits_); });
  }

 private:
  class Writer;

  // Entries are read so many at a time, and a label has none or at least that many.
  static constexpr size_t kEntriesAtOnce = 8;

  const uint32_t* RangeOf(Cell cell) const {
    return &first_byte_[static_cast<size_t>(cell.y) * width_ + cell.x];
  }

  // May visit an entry twice.
  template <typename Visit>
  void ForEachEntry(Label label, Visit visit) const {
    const size_t stride = entry_bytes_;
    const uint64_t entry_mask = entry_mask_;
    const uint64_t trail_mask = trail_mask_;
    const uint16_t* const hub_of_block = hub_of_block_.data();
    const uint8_t* const last = label.end() - kEntriesAtOnce * stride;
    for (const uint8_t* next = label.data() + kDirections.size(); next < label.end();) {
      next = std::min(next, last);
#pragma GCC unroll 8
      for (size_t i = 0; i < kEntriesAtOnce; ++i, next += stride) {
        uint64_t word;
        std::memcpy(&word, next, sizeof word);
        visit(word & entry_mask, hub_of_block[(word & trail_mask) / Trails::kBlock]);
      }
    }
  }

  int width_ = 0;
  int trail_bits_ = 0;
  size_t entry_bytes_ = 0;
  size_t hub_count_ = 0;
  uint64_t entry_mask_ = 0;
  uint64_t trail_mask_ = 0;
  LargeArray<uint32_t> first_byte_;  // By cell, and one past the last.
  LargeArray<uint8_t> bytes_;
  std::vector<uint16_t> hub_of_block_;
};

}  // namespace wayfarer
