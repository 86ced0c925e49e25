#include <algorithm>

#include "absl/strings/str_format.h"
#include "tests/harness/messages.h"
#include "tests/soak/errands.h"

namespace wayfarer::soak {
namespace {

// A walk costs its length and the mark. Guessing takes for ever.
v1::Domain WalksDomain(int mark) {
  return test::Parsed<v1::Domain>(absl::StrFormat(R"pb(
                                                    types {
                                                      name: "Spot"
                                                      properties: [ "position.x", "position.y" ]
                                                    }
                                                    actions {
                                                      name: "Walk"
                                                      parameters:
                                                      [ { name: "a" type: "Spot" }
                                                        , { name: "b" type: "Spot" }]
                                                      preconditions: "reachable(a, b)"
                                                      cost: "distance(a, b) + %d"
                                                    }
                                                    tasks {
                                                      name: "Guess"
                                                      methods {
                                                        name: "Any"
                                                        preconditions: "a + b < 0"
                                                        parameters:
                                                        [ {
                                                          name: "a"
                                                          type: "int32"
                                                          range { max: 60000 }
                                                        }
                                                          , {
                                                            name: "b"
                                                            type: "int32"
                                                            range { max: 60000 }
                                                          }]
                                                      }
                                                    })pb",
                                                  mark));
}

v1::GetDomainRequest FetchOf(const SoakedDomain& domain) {
  v1::GetDomainRequest request;
  request.set_name(domain.name());
  return request;
}

void CheckSource(const SoakedDomain& domain, const v1::GetDomainResponse& response, int mark) {
  Require(domain.in_hddl ? response.hddl() == TripsDomain(mark)
                         : response.domain().DebugString() == WalksDomain(mark).DebugString(),
          "wrong source: ", response.ShortDebugString());
}

}  // namespace

std::string TripsDomain(int mark) {
  return absl::StrFormat(R"((define (domain trips)
    (:requirements :typing :hierarchy :method-preconditions)
    (:types town - object)
    (:predicates (at ?t - town) (road ?a ?b - town) (rail ?a ?b - town) (river ?a ?b - town))
    (:task reach :parameters (?goal - town))
    (:method there :parameters (?goal - town) :task (reach ?goal)
      :precondition (at ?goal) :ordered-subtasks (and))
    (:method onward :parameters (?a ?b ?goal - town) :task (reach ?goal)
      :precondition (at ?a) :ordered-subtasks (and (go ?a ?b) (reach ?goal)))
    (:action go :parameters (?a ?b - town)
      :precondition (and (at ?a) (%s ?a ?b)) :effect (and (not (at ?a)) (at ?b)))))",
                         kWays[mark]);
}

SoakedDomain::SoakedDomain(bool in_hddl, bool lasting)
    : History(absl::StrCat(in_hddl ? "trips" : "walks", lasting ? "" : "-fleeting"), lasting),
      in_hddl(in_hddl) {}

void PutDomain(Player& player, SoakedDomain& domain) {
  const int mark = player.dice().Below(kWays.size());
  v1::PutDomainRequest request;
  request.set_name(domain.name());
  request.set_expected_version(domain.Latest().expected_version());
  if (domain.in_hddl) {
    request.set_hddl(TripsDomain(mark));
  } else {
    *request.mutable_domain() = WalksDomain(mark);
  }
  const auto response = player.Write(request);
  domain.Record(
      (response ? response->info() : player.Insist(FetchOf(domain)).value().info()).version(),
      mark);
}

void DeleteDomain(Player& player, SoakedDomain& domain) {
  v1::DeleteDomainRequest request;
  request.set_name(domain.name());
  request.set_expected_version(domain.Latest().version);
  player.Write(request);
  domain.RecordDeletion();
}

void AuditDomain(Player& player, const SoakedDomain& domain) {
  const auto response = player.Insist(FetchOf(domain));
  if (domain.IsHeldAsLatest(response)) CheckSource(domain, *response, *domain.Latest().content);
}

void ChangeDomain(Player& player, Holdings& holdings) {
  SoakedDomain& domain = holdings.AnyDomain(player.dice(), player.dice().Chance(0.5));
  const std::lock_guard lock(domain.writer());
  const bool deletes = !domain.lasting() && !domain.Latest().deleted && player.dice().Chance(0.4);
  deletes ? DeleteDomain(player, domain) : PutDomain(player, domain);
}

void LookAtDomains(Player& player, Holdings& holdings) {
  const SoakedDomain& domain = holdings.AnyDomain(player.dice(), player.dice().Chance(0.5));
  const SoakedDomain::Known before = domain.Latest();
  if (const auto response = player.Ask(FetchOf(domain), domain.lasting())) {
    CheckSource(domain, *response, *domain.At(response->info().version(), before));
    player.Checked("domains");
  }
  if (const auto list = player.Ask(v1::ListDomainsRequest())) {
    domain.CheckListed(list->domains(), before);
  }
}

}  // namespace wayfarer::soak
