#pragma once

#include <chrono>
#include <memory>
#include <optional>
#include <string>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "clients/cpp/rpcs.h"

namespace grpc {
class Channel;
}

namespace wayfarer::client {

// A connection to a Wayfarer server. Any thread may call, and copies share the connection. A query
// that fails with kUnavailable is tried again, as clients/retry_policy.json says; a write never is.
//
//   Client client({.address = "127.0.0.1:50051"});
//   v1::FindPathRequest request = ...;
//   absl::StatusOr<v1::FindPathResponse> response = client.Call(request);
class Client {
 public:
  // In PEM.
  struct Tls {
    std::string ca;  // That has signed the server's certificate. If empty, the system's.
    // For a server that asks clients for theirs.
    std::string certificate;
    std::string key;
  };

  struct Options {
    std::string address = "127.0.0.1:50051";
    // For each call. Until then, a call waits for a server that is not up yet.
    std::chrono::milliseconds timeout = std::chrono::seconds(30);
    std::string token;       // Sent with each call, unless it is empty.
    std::optional<Tls> tls;  // Without it, calls and their token travel in plain text.
  };

  explicit Client(Options options);

  // Makes the RPC that takes this request. An error has the server's code and message.
  template <typename Request>
  absl::StatusOr<ResponseOf<Request>> Call(const Request& request) const {
    ResponseOf<Request> response;
    if (absl::Status status = Invoke(request, response); !status.ok()) return status;
    return response;
  }

  // Returns the map's status once each of its indexes is ready or skipped. Until then, passes each
  // status that it sees to `watch`. No status is of a version before `min_version`.
  absl::StatusOr<v1::MapInfo> WaitUntilIndexed(
      const std::string& map, int64_t min_version = 0,
      absl::FunctionRef<void(const v1::MapInfo&)> watch = [](const v1::MapInfo&) {}) const;

  // Asks gRPC's standard health service. Fails unless the server says that it is serving.
  absl::Status CheckHealth() const;

  // Returns false if there is no connection by then.
  bool WaitUntilConnected(std::chrono::milliseconds patience) const;

 private:
  absl::Status Invoke(const google::protobuf::Message& request,
                      google::protobuf::Message& response) const;
  absl::Status Invoke(const std::string& method, const google::protobuf::Message& request,
                      google::protobuf::Message& response) const;

  Options options_;
  std::shared_ptr<grpc::Channel> channel_;
};

}  // namespace wayfarer::client
