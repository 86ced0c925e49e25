#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <functional>

namespace wayfarer::avoid {

// What one step may take. An agent whose route is not found within these is Outcome::kOverBudget.
struct Limits {
  int64_t search_steps = 200'000'000;       // For all routes together, in the steps of a Budget.
  size_t search_bytes = size_t{256} << 20;  // For any one route.
  std::function<bool()> cancelled;          // Optional. Any of the workers may call it.
};

// Keeps all the workers of one step to its limits, which must outlive it. Any thread may call it.
class Meter {
 public:
  explicit Meter(const Limits& limits) : limits_(limits), steps_left_(limits.search_steps) {}

  // Asks the caller. Once true, it stays so.
  bool Cancelled() {
    if (limits_.cancelled && !was_cancelled() && limits_.cancelled()) cancelled_ = true;
    return was_cancelled();
  }
  bool was_cancelled() const { return cancelled_.load(std::memory_order_relaxed); }

  size_t search_bytes() const { return limits_.search_bytes; }
  int64_t steps_left() const { return steps_left_.load(std::memory_order_relaxed); }
  void Spend(int64_t steps) {
    if (steps > 0) steps_left_.fetch_sub(steps, std::memory_order_relaxed);
  }

 private:
  const Limits& limits_;
  std::atomic<int64_t> steps_left_;
  std::atomic<bool> cancelled_ = false;
};

}  // namespace wayfarer::avoid
