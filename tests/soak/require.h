#pragma once

#include <stdexcept>

#include "absl/strings/str_cat.h"

namespace wayfarer::soak {

// Ends the soak, by an exception, unless all is well.
template <typename... Words>
void Require(bool holds, const Words&... complaint) {
  if (!holds) throw std::runtime_error(absl::StrCat(complaint...));
}

}  // namespace wayfarer::soak
