#pragma once

#include <chrono>

#include "grpcpp/server_context.h"
#include "grpcpp/support/async_unary_call.h"
#include "grpcpp/support/byte_buffer.h"
#include "server/rpc/event_loop.h"
#include "server/rpc/method.h"

namespace wayfarer::server {

// One call as the transport sees it. It may be gone as soon as Finish() is called.
struct Exchange {
  using Clock = std::chrono::steady_clock;

  // A message up to this size is too small to be worth measuring.
  static constexpr size_t kSmallBytes = 16 << 10;
  static constexpr size_t kMostReplyBytes = 256 << 20;

  Exchange(Method& method, EventLoop::Event* sent) : method(method), sent(sent) {}

  absl::string_view authorization() const;

  // Whether the call has waited so long that it would likely miss its deadline.
  bool IsLate() const;

  // Parses the request, runs the handler and serializes its reply. Large messages count against
  // `memory`; a reply until the client has taken it.
  absl::Status Answer(Call& call, const MemoryBudget& memory);

  void Finish(const absl::Status& status);

  Method& method;
  EventLoop::Event* sent;
  grpc::ServerContext context;
  grpc::ServerAsyncResponseWriter<grpc::ByteBuffer> writer{&context};
  grpc::ByteBuffer request;
  grpc::ByteBuffer reply;
  Clock::time_point arrived;
};

}  // namespace wayfarer::server
