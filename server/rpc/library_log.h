#pragma once

namespace wayfarer::server {

// Sends what gRPC and Protocol Buffers log to the server's own log, so that it has one format.
void CaptureLibraryLogs();

}  // namespace wayfarer::server
