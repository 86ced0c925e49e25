// Tells a refusal that other calls have caused from one that the call itself has.
#pragma once

#include "absl/status/status.h"
#include "absl/strings/cord.h"
#include "absl/strings/str_cat.h"

namespace wayfarer::server {

inline constexpr char kBusyPayload[] = "wayfarer/busy";

// A kResourceExhausted for a call that may well succeed later, just as it is. Within() would drop
// its mark.
inline absl::Status Busy(absl::string_view why) {
  absl::Status status =
      absl::ResourceExhaustedError(absl::StrCat("the server is busy: ", why, "; try again later"));
  status.SetPayload(kBusyPayload, {});
  return status;
}

inline bool IsBusy(const absl::Status& status) {
  return status.GetPayload(kBusyPayload).has_value();
}

}  // namespace wayfarer::server
