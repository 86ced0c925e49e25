// Making and passing on absl::Status.
#pragma once

#include <string>
#include <utility>

#include "absl/status/statusor.h"
#include "absl/strings/escaping.h"
#include "absl/strings/str_format.h"

// Returns the status if it is an error.
#define WAYFARER_TRY(status)                                      \
  do {                                                            \
    if (absl::Status tried = (status); !tried.ok()) return tried; \
  } while (false)

// Assigns the value of a StatusOr to `target`, which may be a declaration, or returns its error.
#define WAYFARER_ASSIGN(target, status_or) \
  WAYFARER_ASSIGN_VIA(WAYFARER_PASTE(assigned_, __LINE__), target, status_or)

// NOLINTBEGIN(bugprone-macro-parentheses): a declaration cannot stand in parentheses.
#define WAYFARER_ASSIGN_VIA(temporary, target, status_or) \
  auto temporary = (status_or);                           \
  if (!temporary.ok()) return temporary.status();         \
  target = *std::move(temporary)
// NOLINTEND(bugprone-macro-parentheses)
#define WAYFARER_PASTE(a, b) WAYFARER_PASTE_EXPANDED(a, b)
#define WAYFARER_PASTE_EXPANDED(a, b) a##b

namespace wayfarer {

template <typename... Args>
absl::Status Invalid(const absl::FormatSpec<Args...>& format, const Args&... args) {
  return absl::InvalidArgumentError(absl::StrFormat(format, args...));
}

// A user's text for a message: in quotes, escaped, and cut short if it is long.
inline std::string Quoted(absl::string_view text) {
  constexpr size_t kLongest = 130;
  return absl::StrFormat("\"%s\"%s", absl::CHexEscape(text.substr(0, kLongest)),
                         text.size() > kLongest ? "..." : "");
}

// Says where an error arose: in a field, a file or a line.
inline absl::Status Within(absl::string_view place, const absl::Status& status) {
  if (status.ok()) return status;
  return {status.code(), absl::StrFormat("%s: %s", place, status.message())};
}

template <typename T>
absl::StatusOr<T> Within(absl::string_view place, absl::StatusOr<T> value) {
  if (value.ok()) return value;
  return Within(place, value.status());
}

}  // namespace wayfarer
