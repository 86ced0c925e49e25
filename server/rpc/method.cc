#include "server/rpc/method.h"

#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "google/protobuf/descriptor.pb.h"

namespace wayfarer::server {
namespace {

const google::protobuf::MethodDescriptor& MethodThatTakes(const Method::Message& request) {
  const google::protobuf::Descriptor& type = *request.GetDescriptor();
  return *type.file()->service(0)->FindMethodByName(
      std::string(absl::StripSuffix(type.name(), "Request")));
}

Rights RightsFor(const google::protobuf::MethodDescriptor& method) {
  return method.options().idempotency_level() == google::protobuf::MethodOptions::NO_SIDE_EFFECTS
             ? Rights::kQuery
             : Rights::kChange;
}

}  // namespace

Method::Method(const Message& request, const Message& response, Lane lane, Handler handler)
    : descriptor(MethodThatTakes(request)),
      name(descriptor.name()),
      path(absl::StrCat("/", descriptor.service()->full_name(), "/", name)),
      needs(RightsFor(descriptor)),
      lane(lane),
      request(request),
      response(response),
      handler(std::move(handler)) {}

void Method::CountItems(const Outcomes& outcomes) {
  if (outcomes.type == nullptr) return;
  outcome_type_.store(outcomes.type, std::memory_order_relaxed);
  for (size_t i = 0; i < items_.size(); ++i) {
    if (outcomes.counts[i] > 0) items_[i].fetch_add(outcomes.counts[i], std::memory_order_relaxed);
  }
}

void Method::CountCall(absl::StatusCode code, std::chrono::nanoseconds duration) {
  calls_[static_cast<size_t>(code)].fetch_add(1, std::memory_order_relaxed);
  latencies_.Add(duration);
}

void Method::Report(MetricsPage& page) const {
  for (size_t code = 0; code < calls_.size(); ++code) {
    if (code != 0 && calls_[code] == 0) continue;
    page.Counter("wayfarer_calls_total", "Calls that have ended, by status code.", calls_[code],
                 {{"method", name},
                  {"code", absl::StatusCodeToString(static_cast<absl::StatusCode>(code))}});
  }
  page.Histogram("wayfarer_call_duration_seconds", "From a request's arrival to its reply.",
                 latencies_, {{"method", name}});
  const auto type = outcome_type_.load();
  for (int i = 1; type != nullptr && i < type()->value_count(); ++i) {
    const google::protobuf::EnumValueDescriptor& value = *type()->value(i);
    const std::pair<std::string, std::string> words = absl::StrSplit(value.name(), "_OUTCOME_");
    page.Counter("wayfarer_items_total", "Paths, steps and plans that were answered, by outcome.",
                 items_.at(value.number()), {{"method", name}, {"outcome", words.second}});
  }
}

}  // namespace wayfarer::server
