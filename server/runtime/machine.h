// What this process uses, and may use: the machine's resources, or less where its container sets a
// quota.
#pragma once

#include <cstddef>
#include <filesystem>

namespace wayfarer::server {

struct Machine {
  int cores = 1;
  size_t memory_bytes = 0;
};

// Reads control groups of version 2 and 1, as they appear below `root`.
Machine ReadMachine(const std::filesystem::path& root = "/");

// Has the allocator keep what a call frees, for the next one. The kernel would otherwise take it
// back and hand it out again, page by page, on every tick: a third of the time of a large step.
void KeepFreedMemory();

// What this process holds now.
size_t ResidentBytes();

// What the calling thread has used so far.
double ThreadCpuSeconds();

}  // namespace wayfarer::server
