#pragma once

#include <chrono>
#include <deque>
#include <functional>
#include <memory>
#include <optional>

#include "server/rpc/method.h"
#include "server/runtime/memory_budget.h"
#include "server/runtime/thread_pool.h"
#include "server/runtime/traffic.h"

namespace wayfarer::server {

struct Exchange;

// Takes every call from its bytes to its reply: checks its token, admits it, picks its thread, runs
// its handler and counts it. A request is parsed only once all that has let it in.
class Dispatcher {
 public:
  using Clock = std::chrono::steady_clock;

  struct Options {
    int threads = 1;
    size_t max_queued = 1024;               // In each lane.
    size_t memory_bytes = size_t{1} << 30;  // For all calls together.
    Access access;
  };

  // catch_up(moment) takes in every write that any server acknowledged before then. A query that
  // fails with kNotFound or kOutOfRange, as a shelf says of what it lacks, runs again after that.
  Dispatcher(const Options& options, Traffic& traffic,
             std::function<absl::Status(Clock::time_point)> catch_up);

  // Serves the RPC that takes a Request. handler(request, call, response) returns an absl::Status.
  template <typename Request, typename Response, typename Handler>
  void Serve(Lane lane, Handler handler) {
    using Message = Method::Message;
    methods_.emplace_back(
        Request::default_instance(), Response::default_instance(), lane,
        [handler](const Message& request, Call& call, Message& message, Outcomes& outcomes) {
          auto& response = static_cast<Response&>(message);
          absl::Status status = handler(static_cast<const Request&>(request), call, response);
          if (status.ok()) outcomes.Add(response);
          return status;
        });
  }

  // Finishes the exchange, now or later on another thread.
  void Begin(Exchange& exchange);

  std::deque<Method>& methods() { return methods_; }
  const std::deque<Method>& methods() const { return methods_; }
  size_t memory_bytes() const { return memory_.limit(); }
  size_t max_request_bytes() const;
  void Report(MetricsPage& page) const;

 private:
  using Claim = std::shared_ptr<MemoryBudget::Claim>;

  ThreadPool& PoolOf(Lane lane);
  void Enqueue(Exchange& exchange, const Claim& claim, ThreadPool& pool, bool caught_up);
  // Gives nothing if the call has turned out to be a long plan.
  std::optional<absl::Status> AnswerOnPool(Exchange& exchange, ThreadPool& pool);
  void CatchUpAndRetry(Exchange& exchange, const Claim& claim, const absl::Status& lack);

  const Options options_;
  Traffic& traffic_;
  const std::function<absl::Status(Clock::time_point)> catch_up_;
  MemoryBudget memory_;
  std::deque<Method> methods_;
  Workers this_thread_;
  ThreadPool queries_;
  ThreadPool steps_;
  ThreadPool plans_;
  ThreadPool long_plans_;
  ThreadPool writes_;
  ThreadPool catch_ups_;
};

}  // namespace wayfarer::server
