#pragma once

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <utility>
#include <vector>

namespace wayfarer {

// Union-find over the numbers below a count.
class DisjointSets {
 public:
  explicit DisjointSets(size_t count) : parent_(count) {
    std::iota(parent_.begin(), parent_.end(), 0);
  }

  void Join(uint32_t a, uint32_t b) {
    a = Root(a);
    b = Root(b);
    parent_[std::max(a, b)] = std::min(a, b);
  }

  // The set of each number. Sets are numbered from 0, in the order of their least members.
  std::vector<uint32_t> Number() && {
    uint32_t sets = 0;
    // A parent is less than its child, so it holds its set's number by the time the child asks.
    for (uint32_t i = 0; i < parent_.size(); ++i) {
      parent_[i] = parent_[i] == i ? sets++ : parent_[parent_[i]];
    }
    return std::move(parent_);
  }

 private:
  uint32_t Root(uint32_t member) {
    while (parent_[member] != member) member = parent_[member] = parent_[parent_[member]];
    return member;
  }

  std::vector<uint32_t> parent_;
};

}  // namespace wayfarer
