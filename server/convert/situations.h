// The parts of a planning request, checked and in core's terms.
#pragma once

#include "core/htn/game/situation.h"
#include "core/htn/search/planner.h"
#include "core/status.h"
#include "wayfarer/v1/planner_service.pb.h"

namespace wayfarer::server {

using Texts = google::protobuf::RepeatedPtrField<std::string>;
using Actions = google::protobuf::RepeatedPtrField<v1::Action>;

inline constexpr double kMostPlanSeconds = 300;

struct PlanSettings {
  htn::PlanOptions options;
  double seconds = 10;
  bool with_tree = false;
  bool with_final_state = false;
};

absl::StatusOr<PlanSettings> PlanSettingsFromProto(const v1::PlanOptions& options, bool for_hddl);

// Adds the message's objects and facts to the editor's world.
absl::Status ApplyWorld(const v1::World& world, htn::WorldEditor& editor);

// These give the tasks, or the actions, as the subtasks of a network.
absl::StatusOr<htn::Method> NetworkFromProto(const Texts& tasks, const Texts& goal,
                                             const htn::World& world);
absl::StatusOr<htn::Method> NetworkFromProto(const Actions& actions, const Texts& goal,
                                             const htn::World& world);
// `words` are the batch's, and have passed CheckWords().
absl::StatusOr<htn::Method> NetworkFromProto(const v1::AgentActions& agent, const Texts& words,
                                             const htn::World& world);
absl::Status CheckWords(const Texts& words);

}  // namespace wayfarer::server
