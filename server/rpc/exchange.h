#pragma once

#include <chrono>

#include "grpcpp/server_context.h"
#include "grpcpp/support/byte_buffer.h"
#include "server/rpc/method.h"

namespace wayfarer::server {

// One call as the transport sees it. What it refers to lives until Finish().
struct Exchange {
  using Clock = std::chrono::steady_clock;

  // A message up to this size is too small to be worth measuring.
  static constexpr size_t kSmallBytes = 16 << 10;
  static constexpr size_t kMostReplyBytes = 256 << 20;

  absl::string_view authorization() const;

  // Whether the call has waited so long that it would likely miss its deadline.
  bool IsLate() const;

  // Parses the request, runs the handler and serializes its reply. Large messages count against
  // `memory`; a reply until the client has taken it.
  absl::Status Answer(Call& call, const MemoryBudget& memory) const;

  void Finish(const absl::Status& status) const;

  Method& method;
  grpc::CallbackServerContext& context;
  grpc::ServerUnaryReactor& reactor;
  const grpc::ByteBuffer& request;
  grpc::ByteBuffer& reply;
  Clock::time_point arrived = Clock::now();
};

}  // namespace wayfarer::server
