// Stands in for libFuzzer in an ordinary build. Tries the files that it is given, or else checks
// that the target's seeds are accepted.
#include <iostream>

#include "tests/fuzz/target.h"

extern "C" size_t LLVMFuzzerMutate(uint8_t*, size_t size, size_t) { return size; }

int main(int argc, char** argv) {
  using namespace wayfarer::fuzz;
  for (int i = 1; i < argc; ++i) std::cout << Checked(Try(ContentsOf(argv[i]))) << '\n';
  if (argc > 1) return 0;
  for (const std::string& seed : Seeds()) {
    const absl::Status status = Try(seed);
    Require(status.ok(), seed + "\nis refused: " + status.ToString());
  }
}
