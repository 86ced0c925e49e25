#include "server/rpc/dispatcher.h"

#include <utility>

#include "absl/strings/escaping.h"
#include "absl/strings/str_format.h"
#include "spdlog/spdlog.h"

namespace wayfarer::server {
namespace {

void Send(const Method& method, Reactor* reactor, const absl::Status& status) {
  if (status.ok()) return reactor->Finish(grpc::Status::OK);
  spdlog::debug("{} failed: {}", method.name, absl::Utf8SafeCEscape(status.ToString()));
  // Both libraries use the canonical codes.
  reactor->Finish({static_cast<grpc::StatusCode>(status.code()), std::string(status.message())});
}

}  // namespace

Dispatcher::Dispatcher(const Options& options)
    : pools_{ThreadPool({"query", options.threads, options.max_queued}),
             ThreadPool({"plan", options.threads, options.max_queued}),
             ThreadPool({"write", 2, options.max_queued})} {}

Reactor* Dispatcher::Finish(const Method& method, Context* context, const absl::Status& status) {
  Reactor* reactor = context->DefaultReactor();
  Send(method, reactor, status);
  return reactor;
}

Reactor* Dispatcher::Enqueue(const Method& method, Context* context,
                             std::function<absl::Status(Call&)> handler) {
  ThreadPool& pool = pools_[static_cast<int>(method.lane)];
  Reactor* reactor = context->DefaultReactor();
  const bool admitted =
      pool.TrySubmit([method, context, reactor, &pool, handler = std::move(handler)] {
        PoolWorkers workers(pool, pool.options().threads);
        Call call(workers, [context] { return context->IsCancelled(); });
        Send(method, reactor,
             call.cancelled() ? absl::CancelledError("the call was cancelled") : handler(call));
      });
  if (!admitted) {
    Send(method, reactor,
         absl::ResourceExhaustedError(absl::StrFormat(
             "the server is busy: its limit of %d %s calls are waiting; try again later",
             pool.options().max_queued, pool.options().name)));
  }
  return reactor;
}

}  // namespace wayfarer::server
