#include "server/catalog/shelf_rules.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"

namespace wayfarer::server {
namespace {

std::string StateAt(Version version) {
  return version == 0 ? "does not exist" : absl::StrFormat("is at version %d", version);
}

}  // namespace

absl::Status ShelfRules::CheckName(absl::string_view name) const {
  constexpr size_t kLongestName = 128;
  const auto allowed = [](char c) {
    return absl::ascii_isalnum(c) || absl::StrContains("_-./:", c);
  };
  if (!name.empty() && name.size() <= kLongestName && std::ranges::all_of(name, allowed)) {
    return absl::OkStatus();
  }
  return Invalid("the %s name %s is not 1 to %d letters, digits and the signs _ - . / :", kind_,
                 Quoted(name), kLongestName);
}

absl::Status ShelfRules::CheckRoom(size_t count) const {
  if (count < capacity_) return absl::OkStatus();
  return absl::ResourceExhaustedError(
      absl::StrFormat("the server holds its limit of %d %ss; delete one first", capacity_, kind_));
}

absl::Status ShelfRules::CheckVersion(absl::string_view name, Version current,
                                      std::optional<Version> expected) const {
  if (!expected || *expected == current) return absl::OkStatus();
  return absl::AbortedError(absl::StrFormat("expected_version is %d, but %s %s %s", *expected,
                                            kind_, Quoted(name), StateAt(current)));
}

absl::Status ShelfRules::NotFound(absl::string_view name) const {
  WAYFARER_TRY(CheckName(name));
  return absl::NotFoundError(absl::StrFormat("there is no %s named %s", kind_, Quoted(name)));
}

absl::Status ShelfRules::TooOld(absl::string_view name, Version current, Version least) const {
  return absl::OutOfRangeError(
      absl::StrFormat("the request accepts version %d or later, but %s %s %s", least, kind_,
                      Quoted(name), StateAt(current)));
}

}  // namespace wayfarer::server
