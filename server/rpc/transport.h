// How gRPC listens.
#pragma once

#include <memory>
#include <string>

#include "absl/status/statusor.h"

namespace grpc {
class Server;
}

namespace wayfarer::server {

class Dispatcher;

// In PEM. Without a certificate, the server speaks plain text.
struct Tls {
  std::string certificate;  // With its chain.
  std::string key;
  std::string client_ca;  // If given, every client needs a certificate that this has signed.
};

// Says what is wrong with them, where gRPC would only fail to listen.
absl::Status CheckTls(const Tls& tls);

// The HOST of HOST:PORT.
absl::StatusOr<std::string> HostOf(const std::string& listen);
bool IsLoopback(const std::string& host);

struct Transport {
  struct Options {
    std::string listen = "127.0.0.1:50051";  // Port 0 picks a free one.
    Tls tls;
    int max_connection_seconds = 0;  // 0 for no limit.
  };

  // Serves the dispatcher's methods, health checks and reflection.
  static absl::StatusOr<Transport> Start(const Options& options, Dispatcher& dispatcher);

  std::unique_ptr<grpc::Server> server;
  std::string address;  // With the port that it got.
};

}  // namespace wayfarer::server
