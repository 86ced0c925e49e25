// How gRPC listens.
#pragma once

#include <chrono>
#include <memory>
#include <string>

#include "absl/status/statusor.h"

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

class Transport {
 public:
  struct Options {
    std::string listen = "127.0.0.1:50051";  // Port 0 picks a free one.
    Tls tls;
    int max_connection_seconds = 0;  // 0 for no limit.
    int threads = 1;                 // That read and write the network, and answer quick queries.
  };

  // Serves the dispatcher's methods, health checks and reflection.
  static absl::StatusOr<std::unique_ptr<Transport>> Start(const Options& options,
                                                          Dispatcher& dispatcher);
  ~Transport();  // Call Stop() first.

  // Makes health checks say "not serving". Calls are still taken.
  void Warn();
  // Takes no more calls, lets running ones finish for that long, and cancels the rest.
  void Stop(std::chrono::seconds patience);

  const std::string& address() const;  // With the port that it got.

 private:
  struct Parts;

  explicit Transport(std::unique_ptr<Parts> parts);

  std::unique_ptr<Parts> parts_;
};

}  // namespace wayfarer::server
