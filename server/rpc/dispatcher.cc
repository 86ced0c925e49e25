#include "server/rpc/dispatcher.h"

#include <malloc.h>

#include <utility>

#include "core/status.h"
#include "server/rpc/exchange.h"
#include "server/runtime/busy.h"

namespace wayfarer::server {
namespace {

// Waiting requests may take this much of the calls' memory. The rest lets running ones finish.
constexpr double kWaitingShare = 0.5;

absl::Status QueueIsFull(const ThreadPool& pool) {
  return Busy(absl::StrFormat("its limit of %d %s calls are waiting", pool.options().max_queued,
                              pool.options().name));
}

// A planning call that takes longer than this starts again on threads for long ones, where it holds
// up no short ones. A batch of short plans takes a fraction of this, whatever its size.
std::chrono::microseconds TimeForShortPlans(const Exchange& exchange) {
  constexpr size_t kBytesInAMicrosecond = 4;
  return std::chrono::milliseconds(20) +
         std::chrono::microseconds(exchange.request.Length() / kBytesInAMicrosecond);
}

// A client that only waits for a map's indexes, say, should not slow their build.
bool ServesATick(Lane lane) { return lane != Lane::kQuery && lane != Lane::kWrite; }

bool MayBeBehind(const Exchange& exchange, const absl::Status& status) {
  return exchange.method.lane != Lane::kWrite &&
         (absl::IsNotFound(status) || absl::IsOutOfRange(status));
}

}  // namespace

Dispatcher::Dispatcher(const Options& options, Traffic& traffic,
                       std::function<absl::Status(Clock::time_point)> catch_up)
    : options_(options),
      traffic_(traffic),
      catch_up_(std::move(catch_up)),
      memory_(options.memory_bytes),
      queries_({"query", options.threads, options.max_queued}),
      steps_({"step", options.threads, options.max_queued}),
      plans_({"plan", options.threads, options.max_queued}),
      long_plans_({"long-plan", options.threads, options.max_queued}),
      writes_({"write", 1, options.max_queued}),
      catch_ups_({"catch-up", 1, options.max_queued}) {}

size_t Dispatcher::max_request_bytes() const {
  // The largest map, at a byte a cell for terrain and a bit for walls, fits with room to spare.
  constexpr size_t kMostBytes = 96 << 20;
  return std::min<size_t>(kMostBytes, memory_.limit() * kWaitingShare / 2);
}

void Dispatcher::Begin(Exchange& exchange) {
  const Method& method = exchange.method;
  if (!options_.access.IsOpenFor(method.needs)) {
    const absl::Status status = options_.access.Check(method.needs, exchange.authorization());
    if (!status.ok()) return exchange.Finish(status);
  }
  if (ServesATick(method.lane)) traffic_.Note(exchange.arrived);
  if (method.lane == Lane::kQuickQuery) {
    Call call = Call::Quick(this_thread_);
    const absl::Status status = exchange.Answer(call, memory_);
    if (!call.deferred() && !MayBeBehind(exchange, status)) return exchange.Finish(status);
  }
  constexpr size_t kTransportBytes = 16 << 10;  // What gRPC holds for a call.
  const auto claim = std::make_shared<MemoryBudget::Claim>(memory_);
  const absl::Status admitted =
      claim->Grow(kTransportBytes + exchange.request.Length(), "the request", kWaitingShare);
  if (!admitted.ok()) return exchange.Finish(admitted);
  Enqueue(exchange, claim, PoolOf(method.lane), false);
}

ThreadPool& Dispatcher::PoolOf(Lane lane) {
  switch (lane) {
    case Lane::kStep:
      return steps_;
    case Lane::kPlan:
      return plans_;
    case Lane::kWrite:
      return writes_;
    default:
      return queries_;
  }
}

void Dispatcher::Enqueue(Exchange& exchange, const Claim& claim, ThreadPool& pool, bool caught_up) {
  const bool queued = pool.TrySubmit([this, &exchange, claim, &pool, caught_up] {
    const std::optional<absl::Status> status = AnswerOnPool(exchange, pool);
    if (!status) return Enqueue(exchange, claim, long_plans_, caught_up);
    if (caught_up || !MayBeBehind(exchange, *status)) return exchange.Finish(*status);
    CatchUpAndRetry(exchange, claim, *status);
  });
  if (!queued) exchange.Finish(QueueIsFull(pool));
}

std::optional<absl::Status> Dispatcher::AnswerOnPool(Exchange& exchange, ThreadPool& pool) {
  if (exchange.context.IsCancelled()) return Call::Cancelled();
  // Otherwise a long queue would spend all its time on calls that then miss their deadlines.
  if (exchange.IsLate() && pool.queued() > 0) {
    return Busy("the call has waited for most of its deadline");
  }
  PoolWorkers workers(pool, pool.options().threads);
  MemoryBudget::Claim working_memory(memory_);
  Call call(
      workers, [&context = exchange.context] { return context.IsCancelled(); }, &working_memory,
      memory_.limit() / (2 * options_.threads));
  if (&pool == &plans_) call.DeferAt(Clock::now() + TimeForShortPlans(exchange));
  absl::Status status = exchange.Answer(call, memory_);
  // The allocator would keep what a large call has freed, though other threads cannot use it.
  if (working_memory.bytes() > memory_.limit() / 8) malloc_trim(0);
  if (call.deferred()) return std::nullopt;
  return status;
}

// On a thread of its own, so that a slow store holds up no other query.
void Dispatcher::CatchUpAndRetry(Exchange& exchange, const Claim& claim, const absl::Status& lack) {
  const bool queued = catch_ups_.TrySubmit([this, &exchange, claim, lack] {
    const absl::Status status = catch_up_(exchange.arrived);
    if (status.ok()) return Enqueue(exchange, claim, PoolOf(exchange.method.lane), true);
    // Another server may have the version.
    exchange.Finish(absl::IsNotFound(lack) ? lack
                                           : absl::UnavailableError(absl::StrFormat(
                                                 "%s, and %s", lack.message(), status.message())));
  });
  if (!queued) exchange.Finish(QueueIsFull(catch_ups_));
}

void Dispatcher::Report(MetricsPage& page) const {
  for (const Method& method : methods_) method.Report(page);
  for (const ThreadPool* pool :
       {&queries_, &steps_, &plans_, &long_plans_, &writes_, &catch_ups_}) {
    page.Gauge("wayfarer_queued_calls", "Calls that wait for a thread.", pool->queued(),
               {{"lane", pool->options().name}});
  }
  page.Gauge("wayfarer_call_memory_bytes", "What waiting and running calls have claimed.",
             memory_.used());
  page.Gauge("wayfarer_call_memory_limit_bytes", "The budget for calls.", memory_.limit());
}

}  // namespace wayfarer::server
