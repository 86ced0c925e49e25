// Builds the place that a message about a DomainSpec starts with, from the inside out. Until it is
// complete, a message starts with what joins it to the next place out: ": " or ".".
#pragma once

#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "core/htn/game/scanner.h"
#include "core/htn/model/names.h"
#include "core/status.h"

namespace wayfarer::htn::game {

template <typename... Parts>
absl::Status Mistake(const Parts&... parts) {
  return absl::InvalidArgumentError(absl::StrCat(": ", parts...));
}

inline absl::Status InField(const std::string& field, const absl::Status& mistake) {
  return Invalid(".%s%s", field, mistake.message());
}

inline absl::Status Completed(const absl::Status& mistake) {
  return absl::InvalidArgumentError(mistake.message().substr(1));
}

// Calls `read` with each item of the field, up to the first that fails.
template <typename Item, typename Reader>
absl::Status ReadEach(const char* field, const std::vector<Item>& items, const Reader& read) {
  for (size_t i = 0; i < items.size(); ++i) {
    const absl::Status status = read(items[i]);
    if (status.ok()) continue;
    std::string place = absl::StrCat(field, "[", i, "]");
    if constexpr (requires { items[i].name; }) {
      if (IsIdentifier(items[i].name)) {
        absl::StrAppend(&place, " (", Shortened(items[i].name, kLongestName), ")");
      }
    }
    return InField(place, status);
  }
  return absl::OkStatus();
}

}  // namespace wayfarer::htn::game
