// Domains and planning requests as people keep them in files: HDDL, or a message in JSON or in
// protobuf's text format. A file's first character tells which.
#pragma once

#include <string>

#include "absl/status/statusor.h"
#include "google/protobuf/message.h"

namespace wayfarer::client {

// Returns the file's text if it is HDDL. Otherwise fills in `message` and returns nothing.
absl::StatusOr<std::string> ReadPlanningFile(const std::string& path,
                                             google::protobuf::Message& message);

}  // namespace wayfarer::client
