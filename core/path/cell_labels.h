#pragma once

#include <bit>
#include <cstdint>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/types/span.h"
#include "core/path/corner_labels.h"
#include "core/path/large_array.h"

namespace wayfarer {

// A hub label for every open cell, so that a query reads two short arrays and nothing else.
//
// An entry is one word: from the top, two clear bits, the cost, a clear bit, the trail's place
// among its hub's trails, and the hub. The sum of two entries for one hub thus orders by total
// cost, and the least sum tells both trails.
class CellLabels {
 public:
  // For each hub, the entry of one cell without the hub's number, or kAbsent.
  using HubTable = std::vector<uint64_t>;
  static constexpr uint64_t kAbsent = uint64_t{1} << 63;

  static absl::StatusOr<CellLabels> Build(const BitGrid& open, const CornerGraph& graph,
                                          const CornerLabels& corners, BuildContext& context);

  size_t bytes() const {
    return first_word_.bytes() + words_.bytes() + first_trail_.size() * sizeof(Trails::Id);
  }

  // A cell's words: CornerGraph::FindDirect's box, and then its entries.
  absl::Span<const uint64_t> Of(Cell cell) const {
    const uint32_t* range = RangeOf(cell);
    return {&words_[range[0]], range[1] - range[0]};
  }

  void PrefetchAddress(Cell cell) const { __builtin_prefetch(RangeOf(cell)); }
  static void Prefetch(absl::Span<const uint64_t> label) {
    // A fixed count keeps the loop predictable; the processor follows on through longer labels.
    constexpr int kLines = 6;
    for (int line = 0; line < kLines; ++line) __builtin_prefetch(label.data() + 8 * line);
  }

  // Writes the origin's label into a table that is all kAbsent, and takes it out again.
  void Spread(absl::Span<const uint64_t> origin, HubTable& table) const {
    if (table.size() < first_trail_.size()) table.resize(first_trail_.size(), kAbsent);
    const uint64_t hub_mask = hub_mask_;
    uint64_t* const slots = table.data();
    for (const uint64_t entry : origin.subspan(1)) slots[entry & hub_mask] = entry & ~hub_mask;
  }
  void Withdraw(absl::Span<const uint64_t> origin, HubTable& table) const {
    const uint64_t hub_mask = hub_mask_;
    uint64_t* const slots = table.data();
    for (const uint64_t entry : origin.subspan(1)) slots[entry & hub_mask] = kAbsent;
  }

  Meeting Meet(const HubTable& origin, absl::Span<const uint64_t> other) const {
    uint64_t best = kAbsent;
    for (const uint64_t entry : other.subspan(1)) {
      best = std::min(best, origin[entry & hub_mask_] + entry);
    }
    const auto direct = std::bit_cast<Box>(other[0]);
    if (best == kAbsent) return {.direct = direct};
    const uint64_t hub = best & hub_mask_;
    const auto trail = [&](uint64_t entry) -> Trails::Id {
      return first_trail_[hub] + ((entry & trail_mask_) >> trail_shift_);
    };
    return {best >> cost_shift_, trail(origin[hub]), trail(best - origin[hub]), direct};
  }

 private:
  class Writer;

  const uint32_t* RangeOf(Cell cell) const {
    return &first_word_[static_cast<size_t>(cell.y) * width_ + cell.x];
  }

  int width_ = 0;
  int trail_shift_ = 0;
  int cost_shift_ = 0;
  uint64_t hub_mask_ = 0;
  uint64_t trail_mask_ = 0;
  LargeArray<uint32_t> first_word_;  // By cell, and one past the last.
  LargeArray<uint64_t> words_;
  std::vector<Trails::Id> first_trail_;
};

}  // namespace wayfarer
