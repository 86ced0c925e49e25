// Facts, states and subproblems are told apart by 64-bit fingerprints, never compared in full.
// Among a million of them, two share a fingerprint about once in 40 million searches.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace wayfarer::htn {

using Fingerprint = uint64_t;

// The index of nothing.
inline constexpr uint32_t kNone = UINT32_MAX;

// The fingerprint of a sequence, given that of all but its last word. The same on every machine.
constexpr Fingerprint Extend(Fingerprint prefix, uint64_t word) {
  const __uint128_t product = static_cast<__uint128_t>(prefix ^ word) * 0x9e3779b97f4a7c15;
  return static_cast<uint64_t>(product) ^ static_cast<uint64_t>(product >> 64);
}

// The fingerprint of a sequence of one word.
constexpr Fingerprint Seed(uint64_t word) {
  return Extend(Extend(0x243f6a8885a308d3, word), 0x13198a2e03707344);
}

// Small whole numbers differ only in a double's top bits, so these are mixed twice.
constexpr Fingerprint ExtendByValue(Fingerprint prefix, double value) {
  return Extend(Extend(prefix, std::bit_cast<uint64_t>(value)), 0xa4093822299f31d0);
}

// Maps fingerprints to indexes. Unlike a general hash map it stores no key to compare, and is
// emptied in constant time without giving up its memory.
class FingerprintMap {
 public:
  FingerprintMap() { Clear(); }

  void Clear() {
    slots_.resize(kFirstSize);
    for (Slot& slot : slots_) slot.successor = 0;
    mask_ = kFirstSize - 1;
    size_ = 0;
  }

  // kNone if the key is absent.
  uint32_t Find(Fingerprint key) const { return slots_[Probe(key)].successor - 1; }

  // Stores the index unless the key is present. Returns what Find would have returned before.
  uint32_t Insert(Fingerprint key, uint32_t index) {
    Slot& slot = slots_[Probe(key)];
    if (slot.successor != 0) return slot.successor - 1;
    slot = {key, index + 1};
    if (++size_ * 2 > mask_) Grow();
    return kNone;
  }

  // The key must be present for these two.
  void Replace(Fingerprint key, uint32_t index) { slots_[Probe(key)].successor = index + 1; }
  void Erase(Fingerprint key);

  // With the table that it last outgrew.
  size_t bytes() const { return slots_.size() * 3 / 2 * sizeof(Slot); }

 private:
  static constexpr size_t kFirstSize = 16;

  struct [[gnu::packed]] Slot {
    Fingerprint key;
    uint32_t successor;  // The index plus one, so that zero marks an empty slot.
  };

  size_t Probe(Fingerprint key) const {
    size_t i = key & mask_;
    while (slots_[i].key != key && slots_[i].successor != 0) i = (i + 1) & mask_;
    return i;
  }
  void Grow();

  std::vector<Slot> slots_;
  std::vector<Slot> outgrown_;
  size_t mask_ = 0;
  size_t size_ = 0;
};

}  // namespace wayfarer::htn
