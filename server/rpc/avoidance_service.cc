#include "core/avoid/stepper.h"
#include "server/catalog/map_catalog.h"
#include "server/convert/agents.h"
#include "server/rpc/arena_allocator.h"
#include "server/rpc/dispatcher.h"
#include "server/rpc/services.h"
#include "wayfarer/v1/avoidance_service.grpc.pb.h"

namespace wayfarer::server {
namespace {

template <typename Request, typename Response>
absl::Status StepGroups(const MapCatalog& maps, const Request& request, Call& call,
                        Response& response) {
  constexpr int kMostGroups = 4096;
  constexpr int kMostAgents = 262'144;
  int64_t agents = 0;
  for (const auto& group : request.groups()) agents += AgentCount(group);
  WAYFARER_TRY(CheckCount("agents", agents, 0, kMostAgents));

  avoid::World world;
  MapCatalog::Pinned pinned;
  if (!request.map().empty()) {
    WAYFARER_ASSIGN(pinned, maps.Get(request.map()));
    world = {&pinned->indexed, static_cast<uint64_t>(pinned->version)};
    response.set_map_version(pinned->version);
  }
  const Map* map = pinned ? &pinned->indexed.map() : nullptr;
  WAYFARER_ASSIGN(world.settings, StepSettingsFromProto(request.settings(), map));
  WAYFARER_ASSIGN(std::vector<avoid::Group> groups,
                  EachFromProto("groups", request.groups(), kMostGroups,
                                [map](const auto& group) { return GroupFromProto(group, map); }));

  thread_local avoid::Stepper stepper;
  WAYFARER_TRY(stepper.Step(world, absl::MakeSpan(groups), call.workers(),
                            [&call] { return call.cancelled(); }));
  for (const avoid::Group& group : groups) GroupToProto(group, *response.add_groups());
  return absl::OkStatus();
}

class AvoidanceService final : public v1::AvoidanceService::CallbackService {
 public:
  AvoidanceService(Dispatcher& dispatcher, const MapCatalog& maps)
      : dispatcher_(dispatcher), maps_(maps) {
    SetMessageAllocatorFor_StepAgents(OnArena());
    SetMessageAllocatorFor_BatchStepAgents(OnArena());
  }

  Reactor* StepAgents(Context* context, const v1::StepAgentsRequest* request,
                      v1::StepAgentsResponse* response) override {
    return Run({"StepAgents", Lane::kQuery}, context, *request, *response);
  }

  Reactor* BatchStepAgents(Context* context, const v1::BatchStepAgentsRequest* request,
                           v1::BatchStepAgentsResponse* response) override {
    return Run({"BatchStepAgents", Lane::kQuery}, context, *request, *response);
  }

 private:
  template <typename Request, typename Response>
  Reactor* Run(const Method& method, Context* context, const Request& request, Response& response) {
    return dispatcher_.Run(method, context, &response, [&, this](Call& call) {
      return StepGroups(maps_, request, call, response);
    });
  }

  Dispatcher& dispatcher_;
  const MapCatalog& maps_;
};

}  // namespace

std::unique_ptr<grpc::Service> NewAvoidanceService(Dispatcher& dispatcher, const MapCatalog& maps) {
  return std::make_unique<AvoidanceService>(dispatcher, maps);
}

}  // namespace wayfarer::server
