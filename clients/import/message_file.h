// Messages as people keep them in files: in JSON, or in protobuf's text format. A file's first
// character tells which. JSON may spell the values of enums in any letter case.
#pragma once

#include <string>

#include "absl/status/status.h"
#include "absl/strings/string_view.h"
#include "google/protobuf/message.h"

namespace wayfarer::client {

absl::Status ReadMessageFile(const std::string& path, google::protobuf::Message& message);
absl::Status ParseMessageFile(absl::string_view bytes, google::protobuf::Message& message);

}  // namespace wayfarer::client
