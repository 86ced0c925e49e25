#include "core/path/frontier.h"

#include <algorithm>

namespace wayfarer {

void Frontier::Clear() {
  // Small searches keep to a part of the table that fits the cache, and one huge search does not
  // leave its memory with the thread for good.
  constexpr size_t kFirstSlots = 2048;
  constexpr size_t kMostVisitsKept = 1 << 20;
  if (visits_.size() > kMostVisitsKept) *this = Frontier();
  visits_.clear();
  heap_.clear();
  front_ = {kNoPath, 0};
  Rehash(kFirstSlots);
}

void Frontier::Rehash(size_t slots) {
  if (++stamp_ == 0) {
    slots_.clear();
    stamp_ = 1;
  }
  if (slots_.size() < slots) slots_.resize(slots);
  slot_mask_ = slots - 1;
  for (Id id = 0; id < visits_.size(); ++id) SlotOf(visits_[id].key) = {stamp_, id};
}

absl::Span<const Frontier::Id> Frontier::WayTo(Id id) {
  way_.clear();
  for (; id != kNoParent; id = visits_[id].parent) way_.push_back(id);
  std::ranges::reverse(way_);
  return way_;
}

}  // namespace wayfarer
