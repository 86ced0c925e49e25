#pragma once

#include <atomic>
#include <chrono>
#include <optional>

#include "server/catalog/domain_catalog.h"
#include "server/convert/plans.h"
#include "server/convert/situations.h"
#include "server/rpc/map_walking.h"

namespace wayfarer::server {

// What all agents of one planning call share.
struct PlanCall {
  Call& call;
  DomainCatalog::Pinned domain;
  std::optional<PinnedView> map;
  PlanSettings settings;
  std::chrono::steady_clock::time_point began = std::chrono::steady_clock::now();
  std::atomic<size_t> reply_bytes = 0;
};

// Where one thread does its share of a planning call, one agent at a time, in its own world.
class PlanDesk final : private htn::Interrupter {
 public:
  // The first agent's time counts from `cpu_start`, a ThreadCpuSeconds(), if that is given.
  PlanDesk(PlanCall& shared, htn::World world, std::optional<double> cpu_start = {});

  htn::World& world() { return world_; }

  // The actions go to `packed` instead, if that is given.
  absl::Status Plan(htn::Method tasks, absl::Span<const uint32_t> running_rank, v1::Plan& out,
                    PackedActions* packed = nullptr);
  absl::Status Check(const htn::Method& actions, v1::PlanCheck& out);

 private:
  absl::Status Begin(const htn::Method& network);
  absl::Status Finish();
  bool ShouldStop() override;
  bool CallIsOverdue() const;
  htn::Walking* walking() { return walking_ ? &*walking_ : nullptr; }
  bool PathStepsAreSpent() const { return walking_ && walking_->exhausted(); }

  PlanCall& shared_;
  htn::World world_;
  PlanWriter writer_;
  std::optional<MapWalking> walking_;
  std::optional<double> cpu_start_;
};

}  // namespace wayfarer::server
