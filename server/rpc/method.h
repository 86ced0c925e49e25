#pragma once

#include <array>
#include <atomic>
#include <functional>
#include <string>

#include "google/protobuf/descriptor.h"
#include "google/protobuf/generated_enum_reflection.h"
#include "google/protobuf/message.h"
#include "server/runtime/access.h"
#include "server/runtime/call.h"
#include "server/runtime/metrics.h"

namespace wayfarer::server {

// Each lane has its own threads and queue, so that no kind of work starves another.
enum class Lane : uint8_t {
  kQuery,
  kStep,
  kPlan,
  kWrite,
  // As kQuery, after a try on the transport's thread: handing a call to a pool costs more than most
  // single queries.
  kQuickQuery,
};

// How the items of one reply came out, by the values of their outcome enum.
struct Outcomes {
  static constexpr size_t kMostValues = 16;

  // Finds the items by the names that the API gives to their fields.
  template <typename Reply>
  void Add(const Reply& reply) {
    if constexpr (requires { reply.outcome(); }) {
      AddOne(reply.outcome());
    } else if constexpr (requires { reply.outcomes(); }) {
      for (int i = 0; i < reply.outcomes_size(); ++i) AddOne(reply.outcomes(i));
    } else if constexpr (requires { reply.path(); }) {
      Add(reply.path());
    } else if constexpr (requires { reply.plan(); }) {
      Add(reply.plan());
    } else if constexpr (requires { reply.plans(); }) {
      for (const auto& plan : reply.plans()) Add(plan);
    } else if constexpr (requires { reply.groups(); }) {
      for (const auto& group : reply.groups()) Add(group);
    } else if constexpr (requires { reply.agents(); }) {
      for (const auto& agent : reply.agents()) Add(agent);
    }
  }

  template <typename Enum>
  void AddOne(Enum outcome) {
    type = google::protobuf::GetEnumDescriptor<Enum>;
    ++counts.at(outcome);
  }

  const google::protobuf::EnumDescriptor* (*type)() = nullptr;  // Null if there are no items.
  std::array<uint32_t, kMostValues> counts{};
};

// One RPC of the API: how to answer it, and how its calls have gone. Any thread may call.
class Method {
 public:
  using Message = google::protobuf::Message;
  using Handler = std::function<absl::Status(const Message&, Call&, Message&, Outcomes&)>;

  // Each file of the API has one service, whose method Foo takes a FooRequest.
  Method(const Message& request, const Message& response, Lane lane, Handler handler);

  void CountItems(const Outcomes& outcomes);
  void CountCall(absl::StatusCode code, std::chrono::nanoseconds duration);
  void Report(MetricsPage& page) const;

  const google::protobuf::MethodDescriptor& descriptor;
  const std::string name;
  const std::string path;
  const Rights needs;  // To change, unless the API says that it has no side effects.
  const Lane lane;
  const Message& request;  // These two are prototypes.
  const Message& response;
  const Handler handler;

 private:
  static constexpr size_t kCodes = static_cast<size_t>(absl::StatusCode::kUnauthenticated) + 1;

  std::array<std::atomic<uint64_t>, kCodes> calls_{};
  Latencies latencies_;
  std::atomic<decltype(Outcomes::type)> outcome_type_ = nullptr;
  std::array<std::atomic<uint64_t>, Outcomes::kMostValues> items_{};
};

}  // namespace wayfarer::server
