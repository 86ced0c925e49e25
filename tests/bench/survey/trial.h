// One job, spelt out for each interface that can do it.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "tests/harness/running_server.h"

namespace wayfarer::bench {

// Requests of one RPC, which take turns so that no processor learns the answers.
class Calls {
 public:
  Calls() = default;

  template <typename Request>
  explicit Calls(std::vector<Request> requests) : type_(Request::descriptor()) {
    for (const Request& request : requests) bytes_.push_back(request.SerializeAsString());
    send_ = [requests = std::move(requests)](const client::Client& client, size_t turn) {
      return client.Call(requests[turn % requests.size()]).status();
    };
  }

  template <typename Request>
  static Calls Of(Request request) {
    return Calls(std::vector{std::move(request)});
  }

  bool empty() const { return bytes_.empty(); }
  const google::protobuf::Descriptor& type() const { return *type_; }
  const std::vector<std::string>& bytes() const { return bytes_; }
  absl::Status Send(const client::Client& client, size_t turn) const { return send_(client, turn); }

 private:
  const google::protobuf::Descriptor* type_ = nullptr;
  std::vector<std::string> bytes_;
  std::function<absl::Status(const client::Client&, size_t)> send_;
};

// The interfaces that are left out do not have the job.
struct Trial {
  std::string input;
  std::function<void(size_t turn)> core;
  Calls calls;
  test::Words command;  // Of the CLI.
  Calls before;         // Sent ahead of each call and command, and not timed.
};

// Seconds for the job; NaN for an interface that lacks it.
struct Timings {
  double core_cpu;
  double server_cpu;
  double cpp_wall;
  double python_wall;
  double cli_wall;
};

struct Stopwatch {
  // Throws if a call or command fails.
  Timings Time(const Trial& trial, test::RunningServer& server) const;

  double seconds = 0.15;  // For each interface; but it runs four times at least.
  std::string python;     // A program that can import the Python client, or none.
};

}  // namespace wayfarer::bench
