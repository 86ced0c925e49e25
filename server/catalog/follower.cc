#include "server/catalog/follower.h"

#include <utility>

#include "server/runtime/thread_pool.h"
#include "spdlog/spdlog.h"

namespace wayfarer::server {

Follower::Follower(Store& store, std::vector<Ledger*> ledgers)
    : store_(store), ledgers_(std::move(ledgers)), thread_(&Follower::Follow, this) {}

Follower::~Follower() {
  stopping_ = true;
  thread_.join();
}

absl::Status Follower::CatchUpTo(Clock::time_point moment) {
  const std::lock_guard lock(mutex_);
  if (looked_at_ > moment) return outcome_;
  looked_at_ = Clock::now();
  outcome_ = absl::OkStatus();
  for (Ledger* ledger : ledgers_) {
    if (!absl::IsUnavailable(outcome_)) outcome_.Update(ledger->CatchUp());
  }
  // Those who queued up behind a slow failure need not repeat it.
  if (!outcome_.ok()) looked_at_ = Clock::now();
  if (in_touch_.exchange(outcome_.ok()) == outcome_.ok()) return outcome_;
  if (outcome_.ok()) {
    spdlog::info("caught up with {}", store_.name());
  } else {
    spdlog::warn("answering queries from memory: {}", std::string(outcome_.message()));
  }
  return outcome_;
}

void Follower::Follow() {
  constexpr std::chrono::milliseconds kPatience{100};  // Also how long stopping takes.
  constexpr std::chrono::seconds kPollPeriod{1};
  SetUpThread("follow", Priority::kNormal);
  for (Clock::time_point polled = Clock::now(); !stopping_;) {
    if (!store_.AwaitAnnouncement(kPatience) && Clock::now() < polled + kPollPeriod) continue;
    polled = Clock::now();
    CatchUpTo(polled).IgnoreError();
  }
}

}  // namespace wayfarer::server
