#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"

namespace wayfarer::server {

// What a caller may do. Each includes those before it.
enum class Rights : uint8_t { kNone, kQuery, kChange };

// The tokens in a flag's value or a file's text, between commas or white space. Fails if there is
// none, or one is short or cannot stand in a header. No message repeats a token.
absl::StatusOr<std::vector<std::string>> ParseTokens(absl::string_view text);

// Who may do what. Any thread may call.
struct Access {
  // Whether Check() passes whatever the header says.
  bool IsOpenFor(Rights needed) const { return needed <= anonymous; }

  // `authorization` is the call's header of that name, or empty. How long this takes does not
  // depend on how much of a token is right.
  absl::Status Check(Rights needed, absl::string_view authorization) const;

  Rights anonymous = Rights::kChange;
  std::vector<std::string> query_tokens;
  std::vector<std::string> change_tokens;
};

}  // namespace wayfarer::server
