#include "tests/soak/usage.h"

#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <fstream>

#include "absl/strings/str_format.h"
#include "tests/soak/require.h"

namespace wayfarer::soak {

Usage Usage::Of(pid_t process) {
  const std::string folder = absl::StrCat("/proc/", process, "/");
  const auto entries = [&](const char* name) -> double {
    return std::distance(std::filesystem::directory_iterator(folder + name), {});
  };
  double mapped_pages = 0;
  double resident_pages = 0;
  std::ifstream(folder + "statm") >> mapped_pages >> resident_pages;
  return {resident_pages * sysconf(_SC_PAGESIZE) / (1 << 20), entries("task"), entries("fd")};
}

Usage Usage::Median(absl::Span<const Usage> samples) {
  Usage median;
  std::vector<double> values(samples.size());
  for (double Usage::*figure : {&Usage::resident_mib, &Usage::threads, &Usage::files}) {
    std::ranges::transform(samples, values.begin(), figure);
    std::ranges::sort(values);
    median.*figure = values[values.size() / 2];
  }
  return median;
}

std::string Usage::ToString() const {
  return absl::StrFormat("%.1f MiB, %g threads, %g files", resident_mib, threads, files);
}

void CheckSteady(absl::Span<const Usage> samples) {
  constexpr size_t kSecondsToWarmUp = 60;
  const size_t third = samples.size() / 3;
  if (third == 0) return;
  const Usage middle = Usage::Median(samples.subspan(third, third));
  const Usage last = Usage::Median(samples.last(third));
  // Maps and connections come and go.
  Require(last.threads <= middle.threads + 3 && last.files <= middle.files + 3 &&
              (third < kSecondsToWarmUp || last.resident_mib <= 1.05 * middle.resident_mib + 2),
          "the server has grown from ", middle.ToString(), " to ", last.ToString());
}

}  // namespace wayfarer::soak
