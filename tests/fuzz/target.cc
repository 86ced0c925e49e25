#include "tests/fuzz/target.h"

#include <algorithm>
#include <cstdlib>
#include <ctime>
#include <fstream>
#include <iostream>
#include <sstream>

namespace wayfarer::fuzz {

void Require(bool condition, absl::string_view fault) {
  if (condition) return;
  std::cerr << "Fault: " << fault << '\n';
  std::abort();
}

absl::Status Checked(absl::Status status) {
  if (status.ok()) return status;
  Require(absl::IsInvalidArgument(status) || absl::IsNotFound(status) ||
              absl::IsOutOfRange(status) || absl::IsFailedPrecondition(status) ||
              absl::IsAborted(status) || absl::IsResourceExhausted(status) ||
              absl::IsCancelled(status),
          status.ToString());
  Require(!status.message().empty(), "an error has no message");
  return status;
}

std::string ContentsOf(const std::string& path) {
  std::ostringstream text;
  text << std::ifstream(path).rdbuf();
  Require(text.good(), "cannot read " + path);
  return text.str();
}

}  // namespace wayfarer::fuzz

// Writes the seeds to the folder that WAYFARER_SEEDS names.
extern "C" int LLVMFuzzerInitialize(int*, char***) {
  const char* folder = std::getenv("WAYFARER_SEEDS");
  if (folder == nullptr) return 0;
  int number = 0;
  for (const std::string& seed : wayfarer::fuzz::Seeds()) {
    std::ofstream(folder + ("/seed-" + std::to_string(++number))) << seed;
  }
  return 0;
}

// Slowness is a fault too. Unlike libFuzzer's timeout, CPU time is the same on a busy machine.
extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using namespace wayfarer::fuzz;
  constexpr std::clock_t kMostSeconds = 10;
  const std::clock_t start = std::clock();
  Checked(Try({data, data + size})).IgnoreError();
  Require(std::clock() - start < kMostSeconds * CLOCKS_PER_SEC, "the input is slow");
  return 0;
}

extern "C" size_t LLVMFuzzerCustomMutator(uint8_t* data, size_t size, size_t most_bytes,
                                          unsigned seed) {
  std::string input(data, data + size);
  wayfarer::fuzz::Dice dice(seed);
  wayfarer::fuzz::Mutate(input, dice);
  if (input.size() > most_bytes) return size;
  std::ranges::copy(input, data);
  return input.size();
}
