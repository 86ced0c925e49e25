#pragma once

#include <chrono>
#include <memory>
#include <optional>
#include <string>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "clients/cpp/pending.h"
#include "clients/cpp/rpcs.h"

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
    // HOST:PORT. Calls take turns among all addresses of the host that answer. To list replicas,
    // write ipv4:10.0.0.1:50051,10.0.0.2:50051.
    std::string address = "127.0.0.1:50051";
    // For each call. Until then, a call waits for a server that is not up yet.
    std::chrono::milliseconds timeout = std::chrono::seconds(30);
    std::string token;       // Sent with each call, unless it is empty.
    std::optional<Tls> tls;  // Without it, calls and their token travel in plain text.
  };

  explicit Client(Options options);

  // A client on the same connection, whose calls each have this long.
  Client WithTimeout(std::chrono::milliseconds timeout) const;

  // Makes the RPC that takes this request. An error has the server's code and message.
  template <typename Request>
  absl::StatusOr<ResponseOf<Request>> Call(const Request& request) const {
    ResponseOf<Request> response;
    if (absl::Status status = Invoke(request, response); !status.ok()) return status;
    return response;
  }

  // Starts the same RPC, and returns at once. The request is free to change from then on.
  template <typename Request>
  [[nodiscard]] Pending<ResponseOf<Request>> Start(const Request& request) const {
    return {std::in_place, [&](auto& response) { return Launch(request, response); }};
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
  class Connection;
  class Exchange;
  class BackgroundExchange;

  std::unique_ptr<Flight> Launch(const google::protobuf::Message& request,
                                 google::protobuf::Message& response) const;
  absl::Status Invoke(const google::protobuf::Message& request,
                      google::protobuf::Message& response) const;
  absl::Status Invoke(const std::string& method, const google::protobuf::Message& request,
                      google::protobuf::Message& response) const;

  std::chrono::milliseconds timeout_;
  std::shared_ptr<Connection> connection_;
};

}  // namespace wayfarer::client
