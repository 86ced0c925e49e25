#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <utility>

namespace wayfarer {

// How much work may be done, in steps of about one search node, and whether anyone still waits for
// it. Use one per thread. The default never runs out.
class Budget {
 public:
  static constexpr int64_t kUnlimited = INT64_MAX;

  Budget() = default;
  // `cancelled` is asked once every few thousand steps.
  explicit Budget(int64_t steps, std::function<bool()> cancelled = nullptr)
      : reserve_(steps), cancelled_(std::move(cancelled)) {}

  // Returns false, now and from then on, if the work must stop.
  bool Spend(int64_t steps = 1) { return (at_hand_ -= steps) >= 0 || Refill(); }

  bool spent() const { return spent_; }
  // Negative if the last work that was asked for went past the limit.
  int64_t left() const { return reserve_ + at_hand_; }

 private:
  static constexpr int64_t kStepsBetweenChecks = 4096;

  bool Refill() {
    spent_ = spent_ || reserve_ < -at_hand_ || (cancelled_ && cancelled_());
    if (spent_) return false;
    reserve_ += at_hand_;
    at_hand_ = std::min(reserve_, kStepsBetweenChecks);
    reserve_ -= at_hand_;
    return true;
  }

  int64_t at_hand_ = 0;
  int64_t reserve_ = kUnlimited;
  bool spent_ = false;
  std::function<bool()> cancelled_;
};

}  // namespace wayfarer
