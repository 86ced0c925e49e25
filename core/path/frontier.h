#pragma once

#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "absl/types/span.h"
#include "core/grid/geometry.h"
#include "core/path/cost.h"

namespace wayfarer {

// The open and closed lists of an A* search with a consistent estimate, over nodes named by 32-bit
// keys. Its memory follows the size of the search, not of the map.
class Frontier {
 public:
  using Id = uint32_t;  // A visit's place in the order in which nodes were first reached.
  static constexpr Id kNoParent = UINT32_MAX;

  struct Visit {
    Cost cost;
    Cost rest;  // The estimate of what is left, which may be dear to work out.
    uint32_t key;
    Id parent;
    DirectionSet wanted;  // For searches that leave a node only in some directions.
    DirectionSet tried;
  };

  struct Expansion {
    Id id;
    uint32_t key;
    Cost cost;
    Cost estimate;  // Of the whole path.
    DirectionSet directions;
  };

  void Clear();
  size_t size() const { return visits_.size(); }

  // Records a way to a node, unless a cheaper one is known. A way of equal cost counts only for the
  // directions that it adds. remaining() estimates the rest of the path; kNoPath drops the node.
  template <typename Remaining>
  void Reach(uint32_t key, Cost cost, Id parent, Remaining remaining,
             DirectionSet directions = kEveryDirection) {
    const Id id = FindOrAdd(key);
    Visit& visit = visits_[id];
    if (cost < visit.cost) {
      visit = {cost, visit.cost == kNoPath ? remaining() : visit.rest, key, parent, directions, 0};
    } else if (cost == visit.cost && (directions & ~visit.wanted) != 0) {
      visit.wanted |= directions;
    } else {
      return;
    }
    if (visit.rest < kNoPath) Push({cost + visit.rest, id});
  }

  // Closes and returns the open node with the least estimate.
  std::optional<Expansion> Next() {
    while (front_.estimate != kNoPath || !heap_.empty()) {
      const Entry entry = Pop();
      Visit& visit = visits_[entry.id];
      const DirectionSet directions = visit.wanted & ~visit.tried;
      if (directions == 0) continue;
      visit.tried = visit.wanted;
      return Expansion{entry.id, visit.key, visit.cost, entry.estimate, directions};
    }
    return std::nullopt;
  }

  const Visit& operator[](Id id) const { return visits_[id]; }

  // The visits on the way to `id`, in order. Valid until the next call.
  absl::Span<const Id> WayTo(Id id);

 private:
  struct Entry {
    Cost estimate;
    Id id;
  };
  struct Slot {
    uint32_t stamp = 0;  // The slot is in use if this is stamp_.
    Id id = 0;
  };

  Id FindOrAdd(uint32_t key) {
    Slot* slot = &SlotOf(key);
    if (slot->stamp == stamp_) return slot->id;
    const Id id = visits_.size();
    visits_.push_back({kNoPath, 0, key, kNoParent, 0, 0});
    *slot = {stamp_, id};
    if (visits_.size() > slot_mask_ / 4) Rehash(4 * (slot_mask_ + 1));
    return id;
  }

  Slot& SlotOf(uint32_t key) {
    size_t at = key * 0x9E37'79B9'7F4A'7C15 >> 32;
    while (slots_[at &= slot_mask_].stamp == stamp_ && visits_[slots_[at].id].key != key) ++at;
    return slots_[at];
  }

  void Rehash(size_t slots);

  // The best entry pushed since the last pop waits outside the heap: it is most often next.
  void Push(Entry entry) {
    if (entry.estimate <= front_.estimate) std::swap(entry, front_);
    if (entry.estimate == kNoPath) return;
    size_t at = heap_.size();
    heap_.emplace_back();
    for (; at > 0 && entry.estimate <= heap_[(at - 1) / 2].estimate; at = (at - 1) / 2) {
      heap_[at] = heap_[(at - 1) / 2];
    }
    heap_[at] = entry;
  }

  Entry Pop() {
    Entry sinking = std::exchange(front_, {kNoPath, 0});
    if (heap_.empty() || sinking.estimate <= heap_[0].estimate) return sinking;
    const Entry best = heap_[0];
    if (sinking.estimate == kNoPath) {
      sinking = heap_.back();
      heap_.pop_back();
      if (heap_.empty()) return best;
    }
    const size_t last = heap_.size() - 1;
    size_t at = 0;
    for (size_t child = 1; child <= last; at = child, child = 2 * at + 1) {
      child += heap_[std::min(child + 1, last)].estimate < heap_[child].estimate;
      if (sinking.estimate <= heap_[child].estimate) break;
      heap_[at] = heap_[child];
    }
    heap_[at] = sinking;
    return best;
  }

  std::vector<Visit> visits_;
  std::vector<Slot> slots_;
  size_t slot_mask_ = 0;
  uint32_t stamp_ = 0;
  Entry front_ = {kNoPath, 0};
  std::vector<Entry> heap_;
  std::vector<Id> way_;
};

}  // namespace wayfarer
