#pragma once

#include <atomic>
#include <chrono>

namespace wayfarer::server {

// Whether a game is asking the server things, and so waits for its cores. Any thread may call.
class Traffic {
 public:
  using Clock = std::chrono::steady_clock;

  void Note(Clock::time_point arrival) { last_.store(arrival, std::memory_order_relaxed); }

  bool IsRecent() const {
    constexpr std::chrono::milliseconds kTwoTicks(100);
    return last_.load(std::memory_order_relaxed) > Clock::now() - kTwoTicks;
  }

 private:
  std::atomic<Clock::time_point> last_ = Clock::time_point::min();
};

}  // namespace wayfarer::server
