#include "server/runtime/machine.h"

#include <malloc.h>
#include <sched.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <ctime>
#include <fstream>
#include <string>
#include <vector>

namespace wayfarer::server {
namespace {

// The positive numbers at the start of a file. "No limit" is written as "max" or -1.
std::vector<double> LimitsIn(const std::filesystem::path& file) {
  std::vector<double> numbers;
  std::ifstream in(file);
  for (double number = 0; in >> number && number > 0;) numbers.push_back(number);
  return numbers;
}

// The process's own group of version 2, and those above it: the limits of each apply.
std::vector<std::filesystem::path> GroupsOfProcess(const std::filesystem::path& root) {
  std::vector<std::filesystem::path> groups = {root / "sys/fs/cgroup"};
  std::ifstream in(root / "proc/self/cgroup");
  for (std::string line; std::getline(in, line);) {
    if (!line.starts_with("0::/")) continue;
    for (const auto& name : std::filesystem::path(line.substr(4))) {
      groups.push_back(groups.back() / name);
    }
  }
  return groups;
}

}  // namespace

Machine ReadMachine(const std::filesystem::path& root) {
  cpu_set_t allowed;
  double cores = sched_getaffinity(0, sizeof allowed, &allowed) == 0
                     ? CPU_COUNT(&allowed)
                     : sysconf(_SC_NPROCESSORS_ONLN);
  double memory = static_cast<double>(sysconf(_SC_PHYS_PAGES)) * sysconf(_SC_PAGESIZE);
  for (const std::filesystem::path& group : GroupsOfProcess(root)) {
    for (const char* file : {"memory.max", "memory/memory.limit_in_bytes"}) {
      for (const double limit : LimitsIn(group / file)) memory = std::min(memory, limit);
    }
    std::vector<double> quota = LimitsIn(group / "cpu.max");
    for (const char* file : {"cpu/cpu.cfs_quota_us", "cpu/cpu.cfs_period_us"}) {
      std::ranges::copy(LimitsIn(group / file), std::back_inserter(quota));
    }
    if (quota.size() == 2) cores = std::min(cores, std::ceil(quota[0] / quota[1]));
  }
  return {static_cast<int>(cores), static_cast<size_t>(memory)};
}

// These are the most that glibc would raise its thresholds to by itself.
void KeepFreedMemory() {
  mallopt(M_MMAP_THRESHOLD, 32 << 20);
  mallopt(M_TRIM_THRESHOLD, 64 << 20);
}

size_t ResidentBytes() {
  size_t mapped_pages = 0;
  size_t resident_pages = 0;
  std::ifstream("/proc/self/statm") >> mapped_pages >> resident_pages;
  return resident_pages * sysconf(_SC_PAGESIZE);
}

double ThreadCpuSeconds() {
  timespec now{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return now.tv_sec + 1e-9 * now.tv_nsec;
}

}  // namespace wayfarer::server
