#pragma once

#include <atomic>
#include <chrono>
#include <functional>
#include <utility>

#include "absl/status/status.h"
#include "core/path/budget.h"
#include "core/path/workers.h"
#include "server/runtime/memory_budget.h"

namespace wayfarer::server {

// What a handler knows of the call that it serves.
class Call {
 public:
  // The search steps that one call may take, and that a try on the transport's thread may.
  static constexpr int64_t kMostSteps = 200'000'000;
  static constexpr int64_t kQuickSteps = 500;

  // A call on a pool.
  Call(Workers& workers, std::function<bool()> cancelled, MemoryBudget::Claim* memory = nullptr,
       size_t scratch_bytes = SIZE_MAX)
      : workers_(workers),
        cancelled_(std::move(cancelled)),
        memory_(memory),
        scratch_bytes_(scratch_bytes) {}

  // A quick try on the transport's thread, which must not be held up.
  static Call Quick(Workers& this_thread) { return {this_thread, nullptr}; }
  bool quick() const { return cancelled_ == nullptr; }

  // Whether the client has left or its deadline has passed. Any thread may ask.
  bool cancelled() const { return !quick() && cancelled_(); }
  absl::Status CheckRunning() const { return cancelled() ? Cancelled() : absl::OkStatus(); }
  static absl::Status Cancelled() { return absl::CancelledError("the call was cancelled"); }

  // Makes a call on a pool count as cancelled also once `stop` says so.
  void AlsoStopWhen(std::function<bool()> stop) {
    cancelled_ = [before = std::move(cancelled_), stop = std::move(stop)] {
      return before() || stop();
    };
  }

  Workers& workers() const { return workers_; }
  int64_t steps() const { return quick() ? kQuickSteps : kMostSteps; }
  // What a search may take on each thread. Threads keep it for their next call.
  size_t scratch_bytes() const { return scratch_bytes_; }

  // Call before work that takes much memory; it counts until the handler returns. `purpose` is for
  // the message, as in "the flow field".
  absl::Status Reserve(size_t bytes, const char* purpose) {
    if (quick()) return Defer();
    return memory_ == nullptr ? absl::OkStatus() : memory_->Grow(bytes, purpose);
  }

  // A quick try returns this to have the handler run again, on a pool.
  absl::Status Defer() {
    deferred_ = true;
    return absl::UnavailableError("deferred");
  }
  // Makes a call on a pool count as cancelled from then on, and as deferred if its handler notices.
  void DeferAt(std::chrono::steady_clock::time_point moment) {
    AlsoStopWhen([this, moment] {
      if (std::chrono::steady_clock::now() >= moment) deferred_ = true;
      return deferred();
    });
  }
  bool deferred() const { return deferred_; }

  // Call after work that drew on `budget`. If that is spent and this returns OK, the call has
  // reached kMostSteps or scratch_bytes(), and unfinished items are over budget.
  absl::Status Check(const Budget& budget) {
    if (!budget.spent()) return absl::OkStatus();
    return quick() ? Defer() : CheckRunning();
  }

 private:
  Workers& workers_;
  std::function<bool()> cancelled_;
  MemoryBudget::Claim* memory_;
  size_t scratch_bytes_;
  std::atomic<bool> deferred_ = false;
};

}  // namespace wayfarer::server
