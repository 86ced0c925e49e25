#pragma once

#include <vector>

#include "grpcpp/impl/service_type.h"
#include "server/rpc/event_loop.h"

namespace wayfarer::server {

class Dispatcher;
class Method;

// Hands the calls of some methods to the dispatcher, as bytes. It does for any method what gRPC's
// generated WithRawMethod_ classes do for one.
class RawService final : public grpc::Service {
 public:
  explicit RawService(Dispatcher& dispatcher) : dispatcher_(dispatcher) {}

  void Add(Method& method);                      // Before the server starts.
  void AcceptOn(const EventLoop::Queue& queue);  // After it has.

 private:
  class Visit;

  Dispatcher& dispatcher_;
  std::vector<Method*> methods_;
};

}  // namespace wayfarer::server
