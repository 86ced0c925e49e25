#include "core/avoid/stepper.h"
#include "server/catalog/map_catalog.h"
#include "server/convert/agents.h"
#include "server/rpc/dispatcher.h"
#include "server/rpc/services.h"
#include "wayfarer/v1/avoidance_service.pb.h"

namespace wayfarer::server {
namespace {

template <typename Request, typename Response>
absl::Status StepGroups(const MapCatalog& maps, const Request& request, Call& call,
                        Response& response) {
  constexpr int kMostAgents = 262'144;
  int64_t agents = 0;
  for (const auto& group : request.groups()) agents += AgentCount(group);
  WAYFARER_TRY(CheckCount("agents", agents, 0, kMostAgents));
  constexpr size_t kBytesOfAnAgent = 1024;  // In core's terms, in scratch memory and in the reply.
  WAYFARER_TRY(call.Reserve(agents * kBytesOfAnAgent, "the step"));

  avoid::World world;
  MapCatalog::Pinned pinned;
  if (!request.map().empty()) {
    WAYFARER_ASSIGN(pinned, maps.Get(request.map(), request.min_map_version()));
    world = {&pinned->indexed, static_cast<uint64_t>(pinned->version)};
    response.set_map_version(pinned->version);
  }
  const Map* map = pinned ? &pinned->indexed.map() : nullptr;
  WAYFARER_ASSIGN(world.settings, StepSettingsFromProto(request.settings(), map));
  WAYFARER_ASSIGN(std::vector<avoid::Group> groups,
                  EachFromProto("groups", request.groups(), kMostGroups,
                                [map](const auto& group) { return GroupFromProto(group, map); }));

  thread_local avoid::Stepper stepper;
  const avoid::Limits limits = {call.steps(), call.scratch_bytes(),
                                [&call] { return call.cancelled(); }};
  WAYFARER_TRY(stepper.Step(world, absl::MakeSpan(groups), call.workers(), limits));
  for (const avoid::Group& group : groups) GroupToProto(group, *response.add_groups());
  return absl::OkStatus();
}

}  // namespace

void AddAvoidanceService(Dispatcher& dispatcher, const MapCatalog& maps) {
  const auto answer = [&maps](const auto& request, Call& call, auto& response) {
    return StepGroups(maps, request, call, response);
  };
  dispatcher.Serve<v1::StepAgentsRequest, v1::StepAgentsResponse>(Lane::kStep, answer);
  dispatcher.Serve<v1::BatchStepAgentsRequest, v1::BatchStepAgentsResponse>(Lane::kStep, answer);
}

}  // namespace wayfarer::server
