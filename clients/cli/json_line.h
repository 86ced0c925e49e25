#pragma once

#include <string>

#include "google/protobuf/message.h"

namespace wayfarer::cli {

// A message as --json prints it, line break included. It is protobuf's JSON with every field, but
// an enum has its short name, or null if it is unspecified, and a 64-bit number has no quotes.
// `more` is one further member, if any.
std::string JsonLine(const google::protobuf::Message& message, const std::string& more = "");

}  // namespace wayfarer::cli
