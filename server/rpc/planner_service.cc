#include <functional>

#include "server/convert/common.h"
#include "server/rpc/dispatcher.h"
#include "server/rpc/plan_queries.h"
#include "server/rpc/services.h"

namespace wayfarer::server {
namespace {

absl::Status PutDomain(DomainCatalog& domains, const v1::PutDomainRequest& request, Call& call,
                       v1::PutDomainResponse& response) {
  WAYFARER_TRY(call.Reserve(request.ByteSizeLong() * kGrowthOfSource, "compiling the domain"));
  WAYFARER_ASSIGN(const auto written, domains.Put(request));
  *response.mutable_info() = written->description.info();
  return absl::OkStatus();
}

absl::Status GetDomain(const DomainCatalog& domains, const v1::GetDomainRequest& request, Call&,
                       v1::GetDomainResponse& response) {
  WAYFARER_ASSIGN(const auto domain, domains.Get(request.name(), request.min_version()));
  response = domain->description;
  return absl::OkStatus();
}

absl::Status ListDomains(const DomainCatalog& domains, const v1::ListDomainsRequest&, Call&,
                         v1::ListDomainsResponse& response) {
  for (const auto& domain : domains.List()) *response.add_domains() = domain->description.info();
  return absl::OkStatus();
}

absl::Status DeleteDomain(DomainCatalog& domains, const v1::DeleteDomainRequest& request, Call&,
                          v1::DeleteDomainResponse&) {
  return domains.Delete(request.name(), ExpectedVersion(request));
}

}  // namespace

void AddPlannerService(Dispatcher& dispatcher, DomainCatalog& domains, const MapCatalog& maps) {
  using namespace v1;
  const auto on_domains = [&](auto handler) { return std::bind_front(handler, std::ref(domains)); };
  dispatcher.Serve<PutDomainRequest, PutDomainResponse>(Lane::kWrite, on_domains(PutDomain));
  dispatcher.Serve<GetDomainRequest, GetDomainResponse>(Lane::kQuery, on_domains(GetDomain));
  dispatcher.Serve<ListDomainsRequest, ListDomainsResponse>(Lane::kQuery, on_domains(ListDomains));
  dispatcher.Serve<DeleteDomainRequest, DeleteDomainResponse>(Lane::kWrite,
                                                              on_domains(DeleteDomain));

  const auto answer = [&domains, &maps](const auto& request, Call& call, auto& response) {
    return Answer({domains, maps}, request, call, response);
  };
  dispatcher.Serve<FindPlanRequest, FindPlanResponse>(Lane::kPlan, answer);
  dispatcher.Serve<BatchFindPlansRequest, BatchFindPlansResponse>(Lane::kPlan, answer);
  dispatcher.Serve<CheckPlanRequest, CheckPlanResponse>(Lane::kPlan, answer);
  dispatcher.Serve<BatchCheckPlansRequest, BatchCheckPlansResponse>(Lane::kPlan, answer);
}

}  // namespace wayfarer::server
