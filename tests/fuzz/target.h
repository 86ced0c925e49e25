// What each fuzz target defines, and the checks that they share. Targets run in the project's root.
#pragma once

#include <string>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/string_view.h"
#include "tests/fuzz/mutation.h"

namespace wayfarer::fuzz {

// Inputs to start from. The product must accept each.
std::vector<std::string> Seeds();

// Makes a small random change.
void Mutate(std::string& input, Dice& dice);

// Gives the input to the product, and returns its refusal, if any. Aborts if the product is wrong.
absl::Status Try(const std::string& input);

// Aborts, with the fault, unless the condition holds.
void Require(bool condition, absl::string_view fault);

// Returns the status, which must be OK or a refusal that a user can act on.
absl::Status Checked(absl::Status status);

std::string ContentsOf(const std::string& path);
inline std::string Example(const std::string& name) {
  return ContentsOf("clients/examples/" + name);
}

}  // namespace wayfarer::fuzz
