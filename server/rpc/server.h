#pragma once

#include <chrono>
#include <memory>
#include <string>

#include "absl/status/statusor.h"
#include "server/catalog/domain_catalog.h"
#include "server/catalog/map_catalog.h"
#include "server/rpc/dispatcher.h"
#include "server/rpc/transport.h"

namespace wayfarer::server {

// A running server: its store, catalogs and pools, the services on one port, and metrics on
// another.
class Server {
 public:
  struct Options {
    Transport::Options transport;
    std::string metrics_listen;  // Empty for none.
    std::string store = "wayfarer.db";
    std::chrono::seconds store_patience{60};  // For a database that is not up yet.
    Dispatcher::Options calls;
    MapCatalog::Options maps;
    DomainCatalog::Options domains;
    std::chrono::milliseconds drain_notice{0};
    std::chrono::seconds drain_time{10};
  };

  // Listens only once everything in the store answers queries.
  static absl::StatusOr<std::unique_ptr<Server>> Start(const Options& options);

  // Reports "not serving" but serves on for the drain notice, so that balancers can turn away. Then
  // lets running calls finish for the drain time, and cancels the rest.
  ~Server();

  // Where it listens, with the port that it got.
  const std::string& address() const;

 private:
  struct Parts;

  explicit Server(std::unique_ptr<Parts> parts);

  std::unique_ptr<Parts> parts_;
};

}  // namespace wayfarer::server
