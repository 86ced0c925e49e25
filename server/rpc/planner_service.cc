#include "server/convert/common.h"
#include "server/rpc/arena_allocator.h"
#include "server/rpc/dispatcher.h"
#include "server/rpc/plan_queries.h"
#include "server/rpc/services.h"
#include "wayfarer/v1/planner_service.grpc.pb.h"

namespace wayfarer::server {
namespace {

class PlannerService final : public v1::PlannerService::CallbackService {
 public:
  PlannerService(Dispatcher& dispatcher, DomainCatalog& domains, const MapCatalog& maps)
      : dispatcher_(dispatcher), domains_(domains), maps_(maps) {
    SetMessageAllocatorFor_FindPlan(OnArena());
    SetMessageAllocatorFor_BatchFindPlans(OnArena());
    SetMessageAllocatorFor_CheckPlan(OnArena());
    SetMessageAllocatorFor_BatchCheckPlans(OnArena());
  }

  Reactor* PutDomain(Context* context, const v1::PutDomainRequest* request,
                     v1::PutDomainResponse* response) override {
    return dispatcher_.Run({"PutDomain", Lane::kWrite}, context, response, [=, this](Call&) {
      WAYFARER_ASSIGN(const auto written, domains_.Put(*request));
      *response->mutable_info() = written->description.info();
      return absl::OkStatus();
    });
  }

  Reactor* GetDomain(Context* context, const v1::GetDomainRequest* request,
                     v1::GetDomainResponse* response) override {
    return dispatcher_.Run({"GetDomain", Lane::kQuery}, context, response, [=, this](Call&) {
      WAYFARER_ASSIGN(const auto domain, domains_.Get(request->name()));
      *response = domain->description;
      return absl::OkStatus();
    });
  }

  Reactor* ListDomains(Context* context, const v1::ListDomainsRequest*,
                       v1::ListDomainsResponse* response) override {
    return dispatcher_.Run({"ListDomains", Lane::kQuery}, context, response, [=, this](Call&) {
      for (const auto& domain : domains_.List())
        *response->add_domains() = domain->description.info();
      return absl::OkStatus();
    });
  }

  Reactor* DeleteDomain(Context* context, const v1::DeleteDomainRequest* request,
                        v1::DeleteDomainResponse* response) override {
    return dispatcher_.Run({"DeleteDomain", Lane::kWrite}, context, response, [=, this](Call&) {
      return domains_.Delete(request->name(), ExpectedVersion(*request));
    });
  }

  Reactor* FindPlan(Context* context, const v1::FindPlanRequest* request,
                    v1::FindPlanResponse* response) override {
    return Run("FindPlan", context, *request, *response);
  }

  Reactor* BatchFindPlans(Context* context, const v1::BatchFindPlansRequest* request,
                          v1::BatchFindPlansResponse* response) override {
    return Run("BatchFindPlans", context, *request, *response);
  }

  Reactor* CheckPlan(Context* context, const v1::CheckPlanRequest* request,
                     v1::CheckPlanResponse* response) override {
    return Run("CheckPlan", context, *request, *response);
  }

  Reactor* BatchCheckPlans(Context* context, const v1::BatchCheckPlansRequest* request,
                           v1::BatchCheckPlansResponse* response) override {
    return Run("BatchCheckPlans", context, *request, *response);
  }

 private:
  template <typename Request, typename Response>
  Reactor* Run(const char* name, Context* context, const Request& request, Response& response) {
    return dispatcher_.Run({name, Lane::kPlan}, context, &response, [&, this](Call& call) {
      return Answer({domains_, maps_}, request, call, response);
    });
  }

  Dispatcher& dispatcher_;
  DomainCatalog& domains_;
  const MapCatalog& maps_;
};

}  // namespace

std::unique_ptr<grpc::Service> NewPlannerService(Dispatcher& dispatcher, DomainCatalog& domains,
                                                 const MapCatalog& maps) {
  return std::make_unique<PlannerService>(dispatcher, domains, maps);
}

}  // namespace wayfarer::server
