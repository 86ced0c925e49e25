#pragma once

#include <algorithm>
#include <cstdint>

namespace wayfarer::htn {

// Lets a caller end a search from outside: on a time limit, a deadline or a cancellation.
class Interrupter {
 public:
  virtual ~Interrupter() = default;
  // Called on the searching thread every thousand steps or so, and never in a shorter search.
  virtual bool ShouldStop() = 0;
};

// Counts the steps of a search against a limit, and polls its interrupter.
class Meter {
 public:
  Meter() = default;
  Meter(int64_t limit, Interrupter* interrupter) : interrupter_(interrupter) { SetLimit(limit); }

  // False once the work must stop.
  bool Spend(int64_t steps = 1) { return (spent_ += steps) <= next_poll_ || Poll(); }
  // Accounts for work that takes time but is not counted in steps.
  void Hasten(int64_t work) { next_poll_ -= work; }

  // Stops the work for good, because one step would take too much memory. Returns false.
  bool Overflow() {
    overflowed_ = true;
    return Poll();
  }

  void SetLimit(int64_t limit) {
    limit_ = limit;
    next_poll_ = interrupted_ || overflowed_ ? -1 : std::min(limit_, spent_ + kPollInterval);
  }

  int64_t spent() const { return spent_; }
  bool interrupted() const { return interrupted_; }
  bool overflowed() const { return overflowed_; }
  bool stopped() const { return interrupted_ || overflowed_ || spent_ > limit_; }

 private:
  static constexpr int64_t kPollInterval = 1024;

  bool Poll() {
    if (!stopped() && interrupter_ != nullptr) interrupted_ = interrupter_->ShouldStop();
    SetLimit(limit_);
    return !stopped();
  }

  Interrupter* interrupter_ = nullptr;
  int64_t limit_ = 0;
  int64_t spent_ = 0;
  int64_t next_poll_ = 0;
  bool interrupted_ = false;
  bool overflowed_ = false;
};

}  // namespace wayfarer::htn
