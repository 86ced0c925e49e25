#pragma once

#include <array>
#include <functional>
#include <memory>

#include "absl/status/status.h"
#include "google/protobuf/message.h"
#include "grpcpp/server_context.h"
#include "grpcpp/support/server_callback.h"
#include "server/runtime/call.h"
#include "server/runtime/thread_pool.h"

namespace wayfarer::server {

using Context = grpc::CallbackServerContext;
using Reactor = grpc::ServerUnaryReactor;

// Each lane has its own threads and queue, so that no kind of work starves another.
enum class Lane : uint8_t { kQuery, kPlan, kWrite };

struct Method {
  const char* name;
  Lane lane;
  // Handing a call to a pool costs more than most single queries, so try on the transport's thread.
  bool quick_first = false;
};

// Runs the handler of every call: admits it, picks its thread, and sends its status.
class Dispatcher {
 public:
  struct Options {
    int threads = 1;
    size_t max_queued = 1024;  // In each lane.
  };

  explicit Dispatcher(const Options& options);

  // handler(call) fills in `response` and returns an absl::Status. It may outlive this function.
  template <typename Handler>
  Reactor* Run(const Method& method, Context* context, google::protobuf::Message* response,
               Handler handler) {
    if (method.quick_first) {
      Call call = Call::Quick(this_thread_);
      const absl::Status status = handler(call);
      if (!call.deferred()) return Finish(method, context, status);
      response->Clear();
    }
    return Enqueue(method, context, std::move(handler));
  }

 private:
  Reactor* Enqueue(const Method& method, Context* context,
                   std::function<absl::Status(Call&)> handler);
  static Reactor* Finish(const Method& method, Context* context, const absl::Status& status);

  Workers this_thread_;
  std::array<ThreadPool, 3> pools_;  // By lane.
};

}  // namespace wayfarer::server
