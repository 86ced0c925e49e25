#pragma once

#include <chrono>
#include <memory>
#include <string>

#include "absl/status/statusor.h"
#include "server/catalog/map_catalog.h"

namespace wayfarer::server {

// A running server: catalogs, pools, and the services on one port.
class Server {
 public:
  struct Options {
    std::string listen = "127.0.0.1:50051";  // Port 0 picks a free one.
    int threads = 1;
    size_t max_queued = 1024;
    MapCatalog::Options maps;
    std::chrono::seconds drain_time{10};
  };

  static absl::StatusOr<std::unique_ptr<Server>> Start(const Options& options);

  // Reports "not serving", lets running calls finish for the drain time, and cancels the rest.
  ~Server();

  // Where it listens, with the port that it got.
  const std::string& address() const;

 private:
  struct Parts;

  explicit Server(std::unique_ptr<Parts> parts);

  std::unique_ptr<Parts> parts_;
};

}  // namespace wayfarer::server
