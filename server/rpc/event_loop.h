#pragma once

#include <functional>
#include <memory>
#include <thread>

#include "grpcpp/completion_queue.h"

namespace wayfarer::server {

// One of gRPC's completion queues, and the thread that reads the network for it.
class EventLoop {
 public:
  // The tag of an operation on the queue is the address of one of these, which may delete itself.
  using Event = std::function<void(bool ok)>;
  // Whoever may yet start an operation holds one. The queue is shut down when the last has gone.
  using Queue = std::shared_ptr<grpc::ServerCompletionQueue>;

  explicit EventLoop(std::unique_ptr<grpc::ServerCompletionQueue> queue);
  ~EventLoop();  // Waits for all holders of the queue, so shut the server down first.

  const Queue& queue() const { return shared_; }

 private:
  void Run();

  const std::unique_ptr<grpc::ServerCompletionQueue> queue_;
  Queue shared_;
  std::thread thread_;
};

}  // namespace wayfarer::server
