#include "server/rpc/exchange.h"

#include <array>
#include <atomic>
#include <mutex>
#include <optional>

#include "core/status.h"
#include "google/protobuf/arena.h"
#include "grpcpp/support/proto_buffer_reader.h"
#include "server/rpc/parsed_size.h"
#include "server/runtime/busy.h"
#include "spdlog/spdlog.h"

namespace wayfarer::server {
namespace {

// Reading leaves the buffer as it is, though the reader's type does not say so.
grpc::ProtoBufferReader ReaderOf(const grpc::ByteBuffer& buffer) {
  return grpc::ProtoBufferReader(const_cast<grpc::ByteBuffer*>(&buffer));
}

absl::Status ReserveParsed(const grpc::ByteBuffer& request, const Method& method, Call& call,
                           const MemoryBudget& memory) {
  constexpr size_t kMostParsedBytes = 512 << 20;
  if (call.quick()) return call.Defer();
  grpc::ProtoBufferReader reader = ReaderOf(request);
  const size_t limit = std::min(kMostParsedBytes, memory.limit());
  const size_t bytes = ParsedSize(reader, *method.descriptor.input_type(), limit);
  if (bytes <= limit) return call.Reserve(bytes, "the request");
  return absl::ResourceExhaustedError(absl::StrFormat(
      "the request would take more than its limit of %d MiB once parsed; split it", limit >> 20));
}

// Claims the memory of a reply as it grows. Any thread may call.
class ReplyWatch {
 public:
  ReplyWatch(const google::protobuf::Arena& arena, Call& call)
      : arena_(arena), call_(call), claimed_(arena.SpaceAllocated()) {}

  bool HasOutgrown() {
    constexpr size_t kUnclaimedBytes = 1 << 20;
    if (arena_.SpaceAllocated() < claimed_ + kUnclaimedBytes) return false;
    const std::lock_guard lock(mutex_);
    const size_t bytes = arena_.SpaceAllocated();
    if (status_.ok()) status_ = call_.Reserve(bytes - claimed_, "the reply");
    if (status_.ok()) claimed_ = bytes;
    return !status_.ok();
  }

  const absl::Status& status() const { return status_; }

 private:
  const google::protobuf::Arena& arena_;
  Call& call_;
  std::mutex mutex_;
  std::atomic<size_t> claimed_;
  absl::Status status_;
};

// The bytes of a large reply, which the transport frees when it has sent them.
struct CountedBytes {
  explicit CountedBytes(const MemoryBudget& memory) : claim(memory) {}

  MemoryBudget::Claim claim;
  std::unique_ptr<uint8_t[]> data;
};

absl::StatusOr<grpc::Slice> NewReplySlice(size_t size, const MemoryBudget& memory) {
  if (size <= Exchange::kSmallBytes) return grpc::Slice(size);
  if (size > Exchange::kMostReplyBytes) {
    return absl::ResourceExhaustedError(
        absl::StrFormat("the reply would have %d bytes, and the limit is %d; ask for less", size,
                        Exchange::kMostReplyBytes));
  }
  auto bytes = std::make_unique<CountedBytes>(memory);
  WAYFARER_TRY(bytes->claim.Grow(size, "the reply"));
  bytes->data = std::make_unique_for_overwrite<uint8_t[]>(size);
  uint8_t* data = bytes->data.get();
  return grpc::Slice(
      data, size, [](void* owner) { delete static_cast<CountedBytes*>(owner); }, bytes.release());
}

}  // namespace

absl::string_view Exchange::authorization() const {
  const auto found = context.client_metadata().find("authorization");
  if (found == context.client_metadata().end()) return {};
  return {found->second.data(), found->second.size()};
}

bool Exchange::IsLate() const {
  return context.deadline() - std::chrono::system_clock::now() < (Clock::now() - arrived) / 3;
}

absl::Status Exchange::Answer(Call& call, const MemoryBudget& memory) {
  if (request.Length() > kSmallBytes) WAYFARER_TRY(ReserveParsed(request, method, call, memory));

  // A small call allocates nothing but its reply's bytes.
  alignas(std::max_align_t) std::array<char, 4096> first_block;
  google::protobuf::Arena arena(first_block.data(), first_block.size());
  Method::Message& parsed = *method.request.New(&arena);
  if (grpc::ProtoBufferReader reader = ReaderOf(request);
      !parsed.ParseFromZeroCopyStream(&reader)) {
    return Invalid("the request is not a valid %s", method.descriptor.input_type()->full_name());
  }

  Method::Message& response = *method.response.New(&arena);
  Outcomes outcomes;
  std::optional<ReplyWatch> watch;
  if (!call.quick()) {
    call.AlsoStopWhen([&it = watch.emplace(arena, call)] { return it.HasOutgrown(); });
  }
  const absl::Status status = method.handler(parsed, call, response, outcomes);
  if (call.deferred()) return call.Defer();
  if (watch) WAYFARER_TRY(watch->status());
  WAYFARER_TRY(status);
  WAYFARER_ASSIGN(grpc::Slice slice, NewReplySlice(response.ByteSizeLong(), memory));
  static_cast<void>(response.SerializeWithCachedSizesToArray(const_cast<uint8_t*>(slice.begin())));
  grpc::ByteBuffer(&slice, 1).Swap(&reply);
  method.CountItems(outcomes);
  return absl::OkStatus();
}

void Exchange::Finish(const absl::Status& status) {
  method.CountCall(status.code(), Clock::now() - arrived);
  request.Clear();
  if (status.ok()) return writer.Finish(reply, grpc::Status::OK, sent);
  // A write that fails through no fault of the caller's is news to the operator.
  const bool alarming =
      method.lane == Lane::kWrite && (absl::IsUnavailable(status) || absl::IsDataLoss(status) ||
                                      absl::IsResourceExhausted(status));
  if (const auto level = alarming ? spdlog::level::warn : spdlog::level::debug;
      spdlog::should_log(level)) {
    spdlog::log(level, "{} failed: {}", method.name, absl::Utf8SafeCEscape(status.ToString()));
  }
  // gRPC's own way to say when to try again. This is a tick of a 20 Hz game.
  if (IsBusy(status)) context.AddTrailingMetadata("grpc-retry-pushback-ms", "50");
  // Both libraries use the canonical codes.
  writer.FinishWithError(
      {static_cast<grpc::StatusCode>(status.code()), std::string(status.message())}, sent);
}

}  // namespace wayfarer::server
