#include "server/rpc/health.h"

#include <utility>

namespace wayfarer::server {

// One stream of Watch, from before it arrives. All of it is guarded by the service's mutex.
class Health::Watcher {
 public:
  static void Await(Health& health, const EventLoop::Queue& queue) {
    Watcher& it = health.watchers_.emplace_front(health, queue);
    it.place_ = health.watchers_.begin();
    it.context_.AsyncNotifyWhenDone(&it.left_);
    health.RequestWatch(&it.context_, &it.request_, &it.writer_, queue.get(), queue.get(),
                        &it.arrived_);
  }

  Watcher(Health& health, EventLoop::Queue queue) : health_(health), queue_(std::move(queue)) {}

  // Sends the watcher what it does not know yet, if the stream is free.
  void Inform() {
    if (busy_ || finished_) return;
    if (const auto status = health_.StatusOf(known_service_); status != told_.status()) {
      busy_ = true;
      told_.set_status(status);
      writer_.Write(told_, &sent_);
    } else if (health_.stage_ == Stage::kStopping) {
      Finish(grpc::Status::OK);
    }
  }

 private:
  // Watchers need no token, so each holds little, and there are only so many.
  void Arrive() {
    constexpr size_t kMostWatchers = 4096;
    Await(health_, queue_);
    known_service_ = health_.services_.contains(request_.service());
    Request().Swap(&request_);
    if (health_.watchers_.size() > kMostWatchers && !gone_) {
      Finish({grpc::StatusCode::RESOURCE_EXHAUSTED, "the limit of 4096 watchers is reached"});
    }
  }

  void Finish(const grpc::Status& status) {
    busy_ = finished_ = true;
    writer_.Finish(status, &sent_);
  }

  void Proceed() {
    if (!gone_) return Inform();
    if (!busy_) health_.watchers_.erase(place_);
  }

  Health& health_;
  const EventLoop::Queue queue_;
  std::list<Watcher>::iterator place_;
  grpc::ServerContext context_;
  grpc::ServerAsyncWriter<Response> writer_{&context_};
  Request request_;
  Response told_;
  bool busy_ = true;  // An operation is under way: at first, the wait for the call.
  bool known_service_ = false;
  bool finished_ = false;
  bool gone_ = false;

  EventLoop::Event arrived_ = [this](bool ok) {
    const std::lock_guard lock(health_.mutex_);
    busy_ = false;
    gone_ |= !ok;
    if (ok) Arrive();
    Proceed();
  };
  EventLoop::Event sent_ = [this](bool) {
    const std::lock_guard lock(health_.mutex_);
    busy_ = false;
    Proceed();
  };
  EventLoop::Event left_ = [this](bool) {
    const std::lock_guard lock(health_.mutex_);
    gone_ = true;
    Proceed();
  };
};

Health::Health() = default;
Health::~Health() = default;

void Health::AddService(std::string name) { services_.insert(std::move(name)); }

void Health::AcceptOn(const EventLoop::Queue& queue) {
  const std::lock_guard lock(mutex_);
  Watcher::Await(*this, queue);
}

void Health::Enter(Stage stage) {
  const std::lock_guard lock(mutex_);
  stage_ = stage;
  for (Watcher& watcher : watchers_) watcher.Inform();
}

grpc::Status Health::Check(grpc::ServerContext*, const Request* request, Response* response) {
  const std::lock_guard lock(mutex_);
  response->set_status(StatusOf(services_.contains(request->service())));
  if (response->status() != Response::SERVICE_UNKNOWN) return grpc::Status::OK;
  return {grpc::StatusCode::NOT_FOUND, "service: there is none of that name; leave it empty"};
}

Health::Response::ServingStatus Health::StatusOf(bool known_service) const {
  if (!known_service) return Response::SERVICE_UNKNOWN;
  return stage_ == Stage::kServing ? Response::SERVING : Response::NOT_SERVING;
}

}  // namespace wayfarer::server
