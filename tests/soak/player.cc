#include "tests/soak/player.h"

#include "absl/strings/str_join.h"
#include "absl/strings/strip.h"
#include "clients/cpp/busy.h"

namespace wayfarer::soak {
namespace {

// Longer than a debugger, or a suspended machine, is likely to hold the soak up.
constexpr std::chrono::minutes kPatience{5};

std::string Line(const char* title, const std::map<std::string, int64_t>& counts) {
  int64_t total = 0;
  for (const auto& [name, count] : counts) total += count;
  return absl::StrCat(total, " ", title, ": ",
                      absl::StrJoin(counts, ", ", absl::PairFormatter(" ")), "\n");
}

}  // namespace

void Tally::CountCall(const google::protobuf::Message& request, const absl::Status& status) {
  const std::lock_guard lock(mutex_);
  ++codes_[absl::StatusCodeToString(status.code())];
  if (!status.ok()) return;
  ++answered_[std::string(absl::StripSuffix(request.GetDescriptor()->name(), "Request"))];
}

void Tally::CountChecked(const std::string& what, int64_t count) {
  const std::lock_guard lock(mutex_);
  checked_[what] += count;
}

std::string Tally::Unanswered() const {
  const std::lock_guard lock(mutex_);
  for (const auto* request :
       {v1::PutMapRequest::descriptor(), v1::FindPathRequest::descriptor(),
        v1::StepAgentsRequest::descriptor(), v1::FindPlanRequest::descriptor()}) {
    const google::protobuf::ServiceDescriptor& service = *request->file()->service(0);
    for (int i = 0; i < service.method_count(); ++i) {
      std::string name(service.method(i)->name());
      if (!answered_.contains(name)) return name;
    }
  }
  return "";
}

std::string Tally::Report() const {
  const std::lock_guard lock(mutex_);
  return Line("calls", codes_) + Line("answered", answered_) + Line("checked", checked_);
}

Player::Player(const std::string& server, const std::string& route, uint32_t seed, Tally& tally)
    : direct_({.address = server, .timeout = kPatience}),
      routed_(route == server ? direct_ : client::Client({.address = route, .timeout = kPatience})),
      loses_connections_(route != server),
      dice_(seed),
      tally_(tally) {}

bool Player::WasLost(const absl::Status& status) const {
  if (absl::IsUnavailable(status)) return impatient_ || loses_connections_;
  return impatient_ &&
         (absl::IsCancelled(status) || absl::IsDeadlineExceeded(status) || client::IsBusy(status));
}

}  // namespace wayfarer::soak
