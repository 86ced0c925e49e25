#pragma once

#include <atomic>
#include <cstddef>
#include <memory>

#include "absl/status/status.h"

namespace wayfarer::server {

// The memory that calls may hold between them. Copies share one count, and any thread may call.
class MemoryBudget {
 public:
  class Claim;

  explicit MemoryBudget(size_t limit) : limit_(limit) {}

  size_t limit() const { return limit_; }
  size_t used() const { return *used_; }

 private:
  size_t limit_;
  std::shared_ptr<std::atomic<size_t>> used_ = std::make_shared<std::atomic<size_t>>(0);
};

// A part of a budget, which is given back with this object. It may outlive the budget.
class MemoryBudget::Claim {
 public:
  explicit Claim(MemoryBudget budget) : budget_(std::move(budget)) {}
  ~Claim() { *budget_.used_ -= bytes_; }
  Claim(const Claim&) = delete;
  Claim& operator=(const Claim&) = delete;

  size_t bytes() const { return bytes_; }

  // Fails with kResourceExhausted if all claims together would pass `share` of the limit: as
  // Busy(), unless this one alone would. `purpose` is for the message, as in "the reply".
  absl::Status Grow(size_t bytes, const char* purpose, double share = 1);

 private:
  MemoryBudget budget_;
  std::atomic<size_t> bytes_ = 0;
};

}  // namespace wayfarer::server
