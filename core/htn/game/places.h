// Builds the place that a message about a DomainSpec starts with, from the inside out.
#pragma once

#include <string>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "core/htn/game/scanner.h"
#include "core/htn/model/names.h"

namespace wayfarer::htn::game {

// A message starts with ": " or, if it already has a place, with ".".
inline absl::Status Mistake(const std::string& message) {
  return absl::InvalidArgumentError(": " + message);
}
inline absl::Status Mistake(const absl::Status& status) {
  return status.ok() ? status : absl::InvalidArgumentError(absl::StrCat(": ", status.message()));
}

inline absl::Status Within(const std::string& field, const absl::Status& status) {
  return status.ok() ? status
                     : absl::InvalidArgumentError(absl::StrCat(".", field, status.message()));
}

// Calls `read` with each item of the field, up to the first that fails.
template <typename Item, typename Reader>
absl::Status ReadEach(const char* field, const std::vector<Item>& items, const Reader& read) {
  for (size_t i = 0; i < items.size(); ++i) {
    const absl::Status status = read(items[i]);
    if (status.ok()) continue;
    std::string place = absl::StrCat(field, "[", i, "]");
    if constexpr (requires { items[i].name; }) {
      if (IsIdentifier(items[i].name))
        absl::StrAppend(&place, " (", Shortened(items[i].name, kLongestName), ")");
    }
    return Within(place, status);
  }
  return absl::OkStatus();
}

}  // namespace wayfarer::htn::game
