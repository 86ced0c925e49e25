#include "server/rpc/event_loop.h"

#include <utility>

#include "server/runtime/thread_pool.h"

namespace wayfarer::server {

EventLoop::EventLoop(std::unique_ptr<grpc::ServerCompletionQueue> queue)
    : queue_(std::move(queue)),
      shared_(queue_.get(), [](grpc::ServerCompletionQueue* unused) { unused->Shutdown(); }),
      thread_(&EventLoop::Run, this) {}

EventLoop::~EventLoop() {
  shared_.reset();
  thread_.join();
}

void EventLoop::Run() {
  SetUpThread("network", Priority::kNormal);
  void* tag = nullptr;
  bool ok = false;
  while (queue_->Next(&tag, &ok)) {
    const Event event = *static_cast<Event*>(tag);  // The copy outlives an owner that it deletes.
    event(ok);
  }
}

}  // namespace wayfarer::server
