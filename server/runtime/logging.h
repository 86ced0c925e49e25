#pragma once

#include <string>

namespace wayfarer::server {

// Sends the log to standard error, as text or as one JSON object a line. `level` is one of
// spdlog's.
void SetUpLogging(const std::string& level, bool json);

}  // namespace wayfarer::server
