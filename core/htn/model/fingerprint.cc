#include "core/htn/model/fingerprint.h"

namespace wayfarer::htn {

void FingerprintMap::Erase(Fingerprint key) {
  size_t hole = Probe(key);
  // A later entry of the run moves into the hole if its probe sequence passes through it.
  for (size_t i = (hole + 1) & mask_; slots_[i].successor != 0; i = (i + 1) & mask_) {
    if (((i - slots_[i].key) & mask_) >= ((i - hole) & mask_)) {
      slots_[hole] = slots_[i];
      hole = i;
    }
  }
  slots_[hole] = {};
  --size_;
}

void FingerprintMap::Grow() {
  outgrown_.swap(slots_);
  slots_.assign(outgrown_.size() * (outgrown_.size() < (1 << 16) ? 4 : 2), Slot{});
  mask_ = slots_.size() - 1;
  for (const Slot& slot : outgrown_) {
    if (slot.successor != 0) slots_[Probe(slot.key)] = slot;
  }
  outgrown_.clear();
}

}  // namespace wayfarer::htn
