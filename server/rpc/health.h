#pragma once

#include <list>
#include <mutex>
#include <set>
#include <string>

#include "grpc/health/v1/health.grpc.pb.h"
#include "server/rpc/event_loop.h"

namespace wayfarer::server {

// gRPC's standard health service. The library's own starts more threads that read the network,
// which makes every call of the server dearer. Any thread may call.
class Health final
    : public grpc::health::v1::Health::WithAsyncMethod_Watch<grpc::health::v1::Health::Service> {
 public:
  enum class Stage : uint8_t {
    kServing,
    kDraining,
    kStopping,  // Ends the streams of watchers, for which a shutdown would wait.
  };

  Health();
  ~Health() override;

  void AddService(std::string name);             // Before the server starts.
  void AcceptOn(const EventLoop::Queue& queue);  // Once the server has started.
  void Enter(Stage stage);

 private:
  using Request = grpc::health::v1::HealthCheckRequest;
  using Response = grpc::health::v1::HealthCheckResponse;
  class Watcher;

  grpc::Status Check(grpc::ServerContext* context, const Request* request,
                     Response* response) override;
  Response::ServingStatus StatusOf(bool known_service) const;

  std::set<std::string> services_ = {""};  // The empty name stands for the whole server.
  std::mutex mutex_;
  Stage stage_ = Stage::kServing;
  std::list<Watcher> watchers_;
};

}  // namespace wayfarer::server
