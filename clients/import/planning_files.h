// Domains and planning requests as people keep them in files: HDDL, or a message as
// message_file.h reads it. A file's first character tells which.
#pragma once

#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "google/protobuf/message.h"

namespace wayfarer::client {

// These return the text if it is HDDL. Otherwise they fill in `message` and return nothing.
absl::StatusOr<std::string> ReadPlanningFile(const std::string& path,
                                             google::protobuf::Message& message);
absl::StatusOr<std::string> ParsePlanningFile(absl::string_view bytes,
                                              google::protobuf::Message& message);

}  // namespace wayfarer::client
