#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "core/htn/model/expression.h"

namespace wayfarer::htn {

// The values that a search has bound, in runs that are named by their offsets. A run is drafted
// past the end and then kept or not, so a candidate that fails its tests costs no memory.
class Frames {
 public:
  void Clear() { size_ = 0; }

  // Room for a run of `count` values. Pointers to other runs are invalid afterwards.
  Value* Draft(size_t count) {
    if (size_ + count > values_.size()) values_.resize(2 * (size_ + count));
    return values_.data() + size_;
  }
  // A draft with room for `count` values that starts with `copied` from the run at `offset`.
  Value* DraftFrom(uint32_t offset, size_t copied, size_t count) {
    Value* draft = Draft(count);
    const Value* source = At(offset);
    // Runs are a few values long: a plain loop beats a call to memcpy.
    for (size_t i = 0; i < copied; ++i) draft[i] = source[i];
    return draft;
  }
  // Keeps the first `count` values of the draft, and returns their offset.
  uint32_t Keep(size_t count) { return (size_ += count) - count; }

  Value* At(uint32_t offset) { return values_.data() + offset; }
  const Value* At(uint32_t offset) const { return values_.data() + offset; }
  size_t bytes() const { return size_ * sizeof(Value); }

 private:
  std::vector<Value> values_;
  size_t size_ = 0;
};

}  // namespace wayfarer::htn
