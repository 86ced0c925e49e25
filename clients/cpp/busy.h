#pragma once

#include "absl/status/status.h"
#include "absl/strings/cord.h"

namespace wayfarer::client {

// The trailer in which a busy server suggests a pause, in milliseconds. The call's status has the
// value as a payload of the same name.
inline constexpr char kRetryPushback[] = "grpc-retry-pushback-ms";

// Whether a call was refused because of other calls, so that it may well succeed on a later tick.
// Any other kResourceExhausted means that it asks for too much.
inline bool IsBusy(const absl::Status& status) {
  return status.GetPayload(kRetryPushback).has_value();
}

}  // namespace wayfarer::client
