#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <cstdint>

#include "absl/status/status.h"
#include "absl/strings/str_format.h"
#include "core/path/workers.h"

namespace wayfarer {

enum class LabelledCells : uint8_t {
  kAll,      // If that fits the limits.
  kCorners,  // A tenth of the memory or less, and several times slower to ask.
};

// What an index build may use, and how other threads watch and stop it. A build that would pass a
// limit fails with kResourceExhausted and the reason; one that is stopped fails with kCancelled.
struct BuildContext {
  Workers& workers;
  size_t max_bytes = SIZE_MAX;  // Scratch memory included.
  // CPU seconds, as estimated from counts of work and never read from a clock, so that every
  // replica builds the same indexes.
  double max_seconds = 120;
  LabelledCells labelled = LabelledCells::kAll;
  size_t cached_cells = 1 << 18;  // How many a flood for goal bounds may work on at a time.

  std::atomic<bool> cancelled = false;
  std::atomic<double> progress = 0;                 // From 0 to 1.
  mutable std::atomic<bool> lacked_memory = false;  // Whether a larger max_bytes would have helped.

  // Counts memory that stays in use for the rest of the build.
  void Take(size_t bytes) { max_bytes -= std::min(bytes, max_bytes); }

  absl::Status CheckRunning() const {
    return cancelled ? absl::CancelledError("the build was cancelled") : absl::OkStatus();
  }

  absl::Status CheckFits(double bytes, double seconds) const {
    if (bytes > static_cast<double>(max_bytes)) {
      constexpr double kMebibyte = 1 << 20;
      lacked_memory = true;
      return absl::ResourceExhaustedError(
          absl::StrFormat("it needs %.1f MiB or more, and the memory budget has %.1f MiB left",
                          bytes / kMebibyte, max_bytes / kMebibyte));
    }
    if (seconds > max_seconds) {
      return absl::ResourceExhaustedError(absl::StrFormat(
          "it would take %.0f CPU seconds or more, and the limit is %.0f", seconds, max_seconds));
    }
    return CheckRunning();
  }
};

}  // namespace wayfarer
