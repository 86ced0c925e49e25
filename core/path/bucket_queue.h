#pragma once

#include <algorithm>
#include <array>
#include <vector>

#include "absl/types/span.h"
#include "core/path/cost.h"

namespace wayfarer {

// A queue that orders cells only roughly by key: by buckets of a set width, newest first in each.
class BucketQueue {
 public:
  struct Entry {
    Cost key;
    Cost cost;
    Cell cell;
  };

  void Reset(int width_bits, Cost least_key) {
    // Otherwise each bucket would in time keep the memory of the fullest in any search.
    constexpr int kResetsBetweenReleases = 32;
    if (++resets_ > kResetsBetweenReleases) *this = BucketQueue();
    for (size_t i = 0; near_ > 0; ++i) {
      near_ -= BucketOf(turn_ + i).size();
      BucketOf(turn_ + i).clear();
    }
    far_.clear();
    width_bits_ = width_bits;
    turn_ = least_key >> width_bits;
  }

  void Push(const Entry& entry) {
    const Cost turn = std::max(entry.key >> width_bits_, turn_);
    if (turn - turn_ < kBuckets) [[likely]] {
      BucketOf(turn).push_back(entry);
      ++near_;
      return;
    }
    far_.push_back(entry);
    std::ranges::push_heap(far_, std::greater(), &Entry::key);
  }

  // Moves some entries of the first bucket to `out`, and returns how many. Returns 0 if no key
  // below `limit` is left.
  size_t Take(absl::Span<Entry> out, Cost limit) {
    while (BucketOf(turn_).empty()) {
      if (near_ == 0 && far_.empty()) return 0;
      turn_ = near_ > 0 ? turn_ + 1 : far_.front().key >> width_bits_;
      while (!far_.empty() && far_.front().key >> width_bits_ == turn_) {
        Push(far_.front());
        std::ranges::pop_heap(far_, std::greater(), &Entry::key);
        far_.pop_back();
      }
    }
    if (turn_ << width_bits_ >= limit) return 0;
    std::vector<Entry>& bucket = BucketOf(turn_);
    const size_t count = std::min(out.size(), bucket.size());
    std::copy(bucket.end() - count, bucket.end(), out.begin());
    bucket.erase(bucket.end() - count, bucket.end());
    near_ -= count;
    return count;
  }

 private:
  static constexpr size_t kBuckets = 256;

  std::vector<Entry>& BucketOf(Cost turn) { return buckets_[turn % kBuckets]; }

  int resets_ = 0;
  int width_bits_ = 0;
  Cost turn_ = 0;  // The first bucket's keys, divided by the width.
  std::array<std::vector<Entry>, kBuckets> buckets_;
  size_t near_ = 0;
  std::vector<Entry> far_;  // A heap of the entries that lie beyond the buckets.
};

}  // namespace wayfarer
