#pragma once

#include <atomic>
#include <chrono>
#include <mutex>
#include <thread>
#include <vector>

#include "server/catalog/ledger.h"

namespace wayfarer::server {

// Keeps shelves up to date with what other servers write to their store: at once where the store
// announces writes, and by polling in any case. Any thread may call.
class Follower {
 public:
  using Clock = std::chrono::steady_clock;

  // The ledgers must have been loaded from `store`.
  Follower(Store& store, std::vector<Ledger*> ledgers);
  ~Follower();

  // Takes in every write that was acknowledged before `moment`. Callers that wait together share
  // one look at the store.
  absl::Status CatchUpTo(Clock::time_point moment);

  // Whether the last look succeeded.
  bool in_touch() const { return in_touch_; }

 private:
  void Follow();

  Store& store_;
  const std::vector<Ledger*> ledgers_;
  std::mutex mutex_;
  Clock::time_point looked_at_;
  absl::Status outcome_;
  std::atomic<bool> in_touch_ = true;
  std::atomic<bool> stopping_ = false;
  std::thread thread_;
};

}  // namespace wayfarer::server
