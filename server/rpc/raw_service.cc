#include "server/rpc/raw_service.h"

#include <utility>

#include "server/rpc/dispatcher.h"
#include "server/rpc/exchange.h"

namespace wayfarer::server {

// Waits for one call of a method, and owns it until gRPC has done with it. Then it deletes itself.
class RawService::Visit {
 public:
  Visit(RawService& service, int index, EventLoop::Queue queue)
      : service_(service),
        index_(index),
        queue_(std::move(queue)),
        exchange_(*service.methods_[index], &ended_) {
    exchange_.context.AsyncNotifyWhenDone(&ended_);
    service.RequestAsyncUnary(index, &exchange_.context, &exchange_.request, &exchange_.writer,
                              queue_.get(), queue_.get(), &arrived_);
  }

 private:
  void Arrive() {
    exchange_.arrived = Exchange::Clock::now();
    service_.dispatcher_.Begin(exchange_);
    new Visit(service_, index_, queue_);
  }

  RawService& service_;
  const int index_;
  const EventLoop::Queue queue_;
  // No other event follows one that says that the server has shut down.
  EventLoop::Event arrived_ = [this](bool ok) { ok ? Arrive() : delete this; };
  // Comes once when the reply is sent, and once when the call is over or cancelled.
  EventLoop::Event ended_ = [this](bool) {
    if (++endings_ == 2) delete this;
  };
  int endings_ = 0;
  Exchange exchange_;
};

void RawService::Add(Method& method) {
  AddMethod(new grpc::internal::RpcServiceMethod(method.path.c_str(),
                                                 grpc::internal::RpcMethod::NORMAL_RPC, nullptr));
  MarkMethodRaw(methods_.size());
  methods_.push_back(&method);
}

void RawService::AcceptOn(const EventLoop::Queue& queue) {
  for (int index = 0; index < std::ssize(methods_); ++index) new Visit(*this, index, queue);
}

}  // namespace wayfarer::server
