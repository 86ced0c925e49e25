#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <string>

#include "absl/status/status.h"

namespace grpc {
class Channel;
}

namespace wayfarer::test {

// Sends any bytes to any method, once and without waiting for a server, and drops the reply.
class RawChannel {
 public:
  explicit RawChannel(const std::string& address);

  // `method` is as "/wayfarer.v1.MapService/GetMap".
  absl::Status Call(const std::string& method, const std::string& request,
                    const std::string& authorization = "") const;

  // Returns at once; another thread calls `done`.
  void Start(const std::string& method, const std::string& request,
             std::chrono::milliseconds timeout, std::function<void(absl::Status)> done,
             const std::string& authorization = "") const;

 private:
  std::shared_ptr<grpc::Channel> channel_;
};

}  // namespace wayfarer::test
