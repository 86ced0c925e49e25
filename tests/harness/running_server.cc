#include "tests/harness/running_server.h"

#include <csignal>
#include <iostream>
#include <thread>

namespace wayfarer::test {
namespace {

// The rest of the line that `text` has after `marker`.
std::string After(const std::string& text, const std::string& marker) {
  const size_t begin = text.find(marker);
  if (begin == std::string::npos) return "";
  const std::string rest = text.substr(begin + marker.size());
  return rest.substr(0, rest.find_first_of("\"\n"));
}

Words ServerCommand(const ScratchFolder& folder, const Words& flags) {
  Words command = {Program("wayfarer-server"), "--listen", "127.0.0.1:0", "--store",
                   folder.PathOf("store")};
  command.insert(command.end(), flags.begin(), flags.end());
  return command;
}

}  // namespace

bool Eventually(const std::function<bool()>& condition) {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(30);
  while (!condition()) {
    if (std::chrono::steady_clock::now() > deadline) return false;
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
  }
  return true;
}

std::string AddressOf(Process& server) {
  const std::string announcement = "listening on ";
  while (server.Running()) {
    const std::string log = server.err();
    const size_t begin = log.find(announcement);
    const size_t end = log.find_first_of("\"\n", begin);
    if (end != std::string::npos) return log.substr(begin, end - begin).substr(announcement.size());
    std::this_thread::sleep_for(std::chrono::milliseconds(2));
  }
  throw std::runtime_error("the server did not start:\n" + server.err());
}

std::string MetricsOf(const Process& server) {
  return RunToEnd({"curl", "--silent", "--noproxy", "*", After(server.err(), "metrics are at ")})
      .out;
}

double MetricOf(const Process& server, const std::string& series) {
  return std::stod(After(MetricsOf(server), "\n" + series + " "));
}

RunningServer::RunningServer(const Words& flags, const Words& environment)
    : process_(ServerCommand(folder_, flags), environment),
      address_(AddressOf(process_)),
      client_(client::Client::Options{.address = address_, .timeout = std::chrono::minutes(2)}) {}

RunningServer::~RunningServer() {
  client_.reset();  // An idle connection would take seconds to answer the server's farewell.
  process_.Signal(SIGTERM);
  if (process_.Wait() == 0 || killed_) return;
  std::cerr << "The server ended with code " << process_.Wait() << ":\n" << process_.err();
  std::abort();
}

void RunningServer::Kill() {
  killed_ = true;
  process_.Signal(SIGKILL);
  process_.Wait();
}

v1::MapInfo RunningServer::PutMap(const std::string& name, const v1::Map& map) const {
  v1::PutMapRequest request;
  request.set_name(name);
  *request.mutable_map() = map;
  return client_->WaitUntilIndexed(client_->Call(request).value().info().name()).value();
}

v1::MapInfo RunningServer::PutMap(const std::string& name, const Rows& rows) const {
  return PutMap(name, MapMessageOf(rows));
}

Finished RunningServer::Cli(Words arguments) const {
  arguments.insert(arguments.begin(), {Program("wayfarer"), "--server", address_});
  return RunToEnd(arguments);
}

Finished RunningServer::Grpcurl(const std::string& method, const std::string& json) const {
  return RunToEnd({"grpcurl", "-plaintext", "-d", json, address_, method});
}

v1::Map MapMessageOf(const Rows& rows) {
  v1::Map map;
  for (const std::string& row : rows) map.add_rows(row);
  return map;
}

}  // namespace wayfarer::test
