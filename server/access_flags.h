#pragma once

#include <string>

#include "server/rpc/server.h"

namespace wayfarer::server {

// The flags that say who may call, as they were given; empty if they were not.
struct AccessFlags {
  // Reads the files that they name into `options`. Fails if, on the address that `options` has,
  // that would let strangers in without --anonymous saying so.
  absl::Status ApplyTo(Server::Options& options) const;

  std::string tls_cert;
  std::string tls_key;
  std::string tls_client_ca;
  std::string query_token;
  std::string query_token_file;
  std::string change_token;
  std::string change_token_file;
  std::string anonymous;
};

}  // namespace wayfarer::server
