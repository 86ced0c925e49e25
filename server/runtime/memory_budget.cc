#include "server/runtime/memory_budget.h"

#include "absl/strings/str_format.h"
#include "server/runtime/busy.h"

namespace wayfarer::server {

absl::Status MemoryBudget::Claim::Grow(size_t bytes, const char* purpose, double share) {
  constexpr double kMebibyte = 1 << 20;
  const auto limit = static_cast<size_t>(share * budget_.limit_);
  if (bytes_ + bytes > limit) {
    return absl::ResourceExhaustedError(absl::StrFormat(
        "%s needs %.1f MiB, and the limit is %.1f MiB; ask for less at a time, or give the server "
        "more memory",
        purpose, (bytes_ + bytes) / kMebibyte, limit / kMebibyte));
  }
  std::atomic<size_t>& used = *budget_.used_;
  for (size_t before = used; before + bytes <= limit;) {
    if (!used.compare_exchange_weak(before, before + bytes)) continue;
    bytes_ += bytes;
    return absl::OkStatus();
  }
  return Busy(
      absl::StrFormat("other calls leave no room for %s in %.1f MiB", purpose, limit / kMebibyte));
}

}  // namespace wayfarer::server
