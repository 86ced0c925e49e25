#pragma once

#include <functional>
#include <optional>
#include <string>

#include "clients/cpp/client.h"
#include "tests/harness/process.h"
#include "tests/support/map_makers.h"

namespace wayfarer::test {

// Whether the condition comes to hold within half a minute.
bool Eventually(const std::function<bool()>& condition);

// Waits for a server's log to say where it listens. Throws, with the log, if it ends instead.
std::string AddressOf(Process& server);

// The page of a server that was started with --metrics-listen, and one figure of it; `series` is a
// name with its labels.
std::string MetricsOf(const Process& server);
double MetricOf(const Process& server, const std::string& series);

// A wayfarer-server of its own on a free loopback port and a scratch store, unless the flags name
// others. It must exit cleanly when this object stops it, or the program aborts with its log: that
// is how a sanitizer's finding fails a test.
class RunningServer {
 public:
  explicit RunningServer(const Words& flags = {}, const Words& environment = {});
  ~RunningServer();

  const std::string& address() const { return address_; }
  const client::Client& client() const { return *client_; }
  Process& process() { return process_; }

  // Ends it as a crash would.
  void Kill();

  // Uploads a map and waits for its indexes. Throws if that fails.
  v1::MapInfo PutMap(const std::string& name, const v1::Map& map) const;
  v1::MapInfo PutMap(const std::string& name, const Rows& rows) const;

  // Runs the CLI, or grpcurl with a JSON request, against this server.
  Finished Cli(Words arguments) const;
  Finished Grpcurl(const std::string& method, const std::string& json) const;

 private:
  ScratchFolder folder_;
  Process process_;
  std::string address_;
  std::optional<client::Client> client_;
  bool killed_ = false;
};

v1::Map MapMessageOf(const Rows& rows);

}  // namespace wayfarer::test
