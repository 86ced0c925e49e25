#include "server/runtime/access.h"

#include <openssl/crypto.h>

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "core/status.h"

namespace wayfarer::server {
namespace {

bool IsAmong(const std::vector<std::string>& tokens, absl::string_view given) {
  bool found = false;
  for (const std::string& token : tokens) {
    if (token.size() != given.size()) continue;  // A length is no secret.
    found |= CRYPTO_memcmp(token.data(), given.data(), token.size()) == 0;
  }
  return found;
}

}  // namespace

absl::StatusOr<std::vector<std::string>> ParseTokens(absl::string_view text) {
  constexpr size_t kShortest = 16;
  constexpr size_t kLongest = 1024;
  std::vector<std::string> tokens = absl::StrSplit(absl::StripPrefix(text, "\xEF\xBB\xBF"),
                                                   absl::ByAnyChar(", \t\r\n"), absl::SkipEmpty());
  if (tokens.empty()) return Invalid("holds no token");
  for (size_t i = 0; i < tokens.size(); ++i) {
    if (tokens[i].size() >= kShortest && tokens[i].size() <= kLongest &&
        std::ranges::all_of(tokens[i], absl::ascii_isgraph)) {
      continue;
    }
    return Invalid(
        "token %d is not %d to %d printable ASCII characters; make one with `openssl rand -hex 24`",
        i + 1, kShortest, kLongest);
  }
  return tokens;
}

absl::Status Access::Check(Rights needed, absl::string_view authorization) const {
  if (IsOpenFor(needed)) return absl::OkStatus();
  constexpr absl::string_view kScheme = "Bearer ";
  if (!absl::StartsWithIgnoreCase(authorization, kScheme)) {
    return absl::UnauthenticatedError(
        "this call needs a token, in the header `authorization: Bearer TOKEN`");
  }
  const absl::string_view given = absl::StripAsciiWhitespace(authorization.substr(kScheme.size()));
  if (IsAmong(change_tokens, given)) return absl::OkStatus();
  if (!IsAmong(query_tokens, given)) {
    return absl::UnauthenticatedError("the token is not one that this server knows");
  }
  if (needed == Rights::kQuery) return absl::OkStatus();
  return absl::PermissionDeniedError(
      "the token allows queries only; this call needs a change token");
}

}  // namespace wayfarer::server
