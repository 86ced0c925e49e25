#include "server/rpc/library_log.h"

#include <string>

#include "grpcpp/version_info.h"
#include "spdlog/spdlog.h"

#if GRPC_CPP_VERSION_MINOR >= 65  // Since then, both libraries log through Abseil.

#include "absl/log/globals.h"
#include "absl/log/initialize.h"
#include "absl/log/log_sink.h"
#include "absl/log/log_sink_registry.h"

namespace wayfarer::server {

void CaptureLibraryLogs() {
  struct Sink final : absl::LogSink {
    void Send(const absl::LogEntry& entry) override {
      const bool notable = entry.log_severity() >= absl::LogSeverity::kWarning;
      spdlog::log(notable ? spdlog::level::warn : spdlog::level::debug, "gRPC: {}",
                  std::string(entry.text_message()));
    }
  };
  absl::InitializeLog();
  absl::SetStderrThreshold(absl::LogSeverityAtLeast::kFatal);
  absl::AddLogSink(new Sink);
}

}  // namespace wayfarer::server

#else

#include "google/protobuf/stubs/logging.h"
#include "grpc/support/log.h"

namespace wayfarer::server {

void CaptureLibraryLogs() {
  gpr_set_log_function([](gpr_log_func_args* entry) { spdlog::warn("gRPC: {}", entry->message); });
  google::protobuf::SetLogHandler([](google::protobuf::LogLevel, const char*, int,
                                     const std::string& text) { spdlog::warn("gRPC: {}", text); });
}

}  // namespace wayfarer::server

#endif
