#pragma once

#include <sys/types.h>

#include <string>
#include <vector>

#include "absl/types/span.h"

namespace wayfarer::soak {

// What a process holds at one moment.
struct Usage {
  static Usage Of(pid_t process);
  // Of each figure on its own. There must be a sample.
  static Usage Median(absl::Span<const Usage> samples);

  std::string ToString() const;

  double resident_mib = 0;
  double threads = 0;
  double files = 0;
};

// Fails if the last third of the samples, one a second, lies above the middle third. The first is
// for warming up, which for memory takes more than a short run has.
void CheckSteady(absl::Span<const Usage> samples);

}  // namespace wayfarer::soak
