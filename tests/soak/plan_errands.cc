#include <set>

#include "absl/strings/str_format.h"
#include "clients/cpp/plans.h"
#include "tests/plan_checker/plan_checker.h"
#include "tests/soak/errands.h"

namespace wayfarer::soak {
namespace {

// Towns, and the one-way links of each kind between them.
class Country {
 public:
  explicit Country(test::Dice& dice) {
    for (auto& links : links_) {
      for (int left = 2 * kTowns; left > 0; --left) {
        const std::string from = AnyTown(dice);
        if (const std::string to = AnyTown(dice); from != to) links.emplace(from, to);
      }
    }
  }

  static std::string AnyTown(test::Dice& dice) { return absl::StrCat("t", dice.Below(kTowns)); }

  v1::World World() const {
    v1::World world;
    for (int town = 0; town < kTowns; ++town) {
      v1::WorldObject& object = *world.add_objects();
      object.set_name(absl::StrCat("t", town));
      object.set_type("town");
    }
    for (size_t way = 0; way < kWays.size(); ++way) {
      for (const auto& [from, to] : links_[way]) {
        world.add_relations(absl::StrFormat("%s(%s, %s)", kWays[way], from, to));
      }
    }
    return world;
  }

  std::string Problem(const std::string& start, const std::string& goal) const {
    std::string towns;
    for (int town = 0; town < kTowns; ++town) absl::StrAppend(&towns, "t", town, " ");
    std::string facts;
    for (size_t way = 0; way < kWays.size(); ++way) {
      for (const auto& [from, to] : links_[way]) {
        absl::StrAppendFormat(&facts, " (%s %s %s)", kWays[way], from, to);
      }
    }
    return absl::StrFormat(
        "(define (problem p) (:domain trips) (:objects %s- town) "
        "(:htn :ordered-subtasks (and (reach %s))) (:init (at %s)%s))",
        towns, goal, start, facts);
  }

  bool Links(int way, const std::string& from, const std::string& to) const {
    return links_[way].contains({from, to});
  }

  void CheckPlan(int way, const std::string& start, const std::string& goal,
                 const v1::Plan& plan) const {
    std::set<std::string> reached = {start};
    for (int round = 0; round < kTowns; ++round) {
      for (const auto& [from, to] : links_[way]) {
        if (reached.contains(from)) reached.insert(to);
      }
    }
    const std::string problem = Problem(start, goal);
    const bool exists = reached.contains(goal);
    Require(plan.outcome() == (exists ? v1::PLAN_OUTCOME_FOUND : v1::PLAN_OUTCOME_NO_PLAN),
            v1::PlanOutcome_Name(plan.outcome()), " by ", kWays[way], " in ", problem);
    if (!exists) return;
    const std::string verdict = CheckHddlPlan(TripsDomain(way), problem, client::IpcText(plan));
    Require(verdict == "valid", verdict, " by ", kWays[way], " in ", problem);
  }

 private:
  static constexpr int kTowns = 10;

  std::array<std::set<std::pair<std::string, std::string>>, kWays.size()> links_;
};

// One request's use of a domain.
struct DomainVisit {
  DomainVisit(Player& player, Holdings& holdings, bool in_hddl)
      : domain(holdings.AnyDomain(player.dice(), in_hddl)), before(domain.Latest()) {}

  template <typename Request>
  Request NewRequest(Request request = {}) const {
    request.set_domain(domain.name());
    request.set_min_domain_version(before.version % 2 == 0 ? before.version : 0);
    return request;
  }

  template <typename Response>
  int MarkFor(const Response& response) const {
    return *domain.At(response.domain_version(), before);
  }

  const SoakedDomain& domain;
  const SoakedDomain::Known before;
};

v1::PlanStrategy AnyStrategy(test::Dice& dice) {
  return static_cast<v1::PlanStrategy>(dice.Below(v1::PlanStrategy_ARRAYSIZE));
}

void PlanTrip(Player& player, Holdings& holdings) {
  const DomainVisit visit(player, holdings, true);
  const Country country(player.dice());
  const std::string start = Country::AnyTown(player.dice());
  const std::string goal = Country::AnyTown(player.dice());
  auto request = visit.NewRequest<v1::FindPlanRequest>();
  request.set_hddl(country.Problem(start, goal));
  request.mutable_options()->set_strategy(AnyStrategy(player.dice()));
  request.mutable_options()->set_with_tree(true);
  const auto response = player.Ask(request, visit.domain.lasting());
  if (!response) return;
  country.CheckPlan(visit.MarkFor(*response), start, goal, response->plan());
  player.Checked("plans");
}

// Enough of them, at times, to go in parallel.
void PlanTrips(Player& player, Holdings& holdings) {
  test::Dice& dice = player.dice();
  const DomainVisit visit(player, holdings, true);
  const Country country(dice);
  auto request = visit.NewRequest<v1::BatchFindPlansRequest>();
  *request.mutable_world() = country.World();
  request.mutable_options()->set_strategy(AnyStrategy(dice));
  request.mutable_options()->set_with_tree(true);
  std::vector<std::pair<std::string, std::string>> trips(
      dice.Between(1, dice.Chance(0.1) ? 500 : 8));
  for (auto& [start, goal] : trips) {
    v1::AgentTasks& agent = *request.add_agents();
    agent.mutable_world()->add_relations("at(" + (start = Country::AnyTown(dice)) + ")");
    agent.add_tasks("reach(" + (goal = Country::AnyTown(dice)) + ")");
  }
  const auto response = player.Ask(request, visit.domain.lasting());
  if (!response) return;
  const std::vector<v1::Plan> plans = client::Unpack(*response);
  for (size_t i = 0; i < trips.size(); i += 1 + i) {
    country.CheckPlan(visit.MarkFor(*response), trips[i].first, trips[i].second, plans.at(i));
    player.Checked("plans");
  }
}

void CheckTrip(Player& player, Holdings& holdings) {
  test::Dice& dice = player.dice();
  const DomainVisit visit(player, holdings, true);
  const Country country(dice);
  std::vector<std::string> towns(dice.Between(2, 3));
  for (std::string& town : towns) town = Country::AnyTown(dice);
  auto request = visit.NewRequest<v1::CheckPlanRequest>();
  *request.mutable_world() = country.World();
  request.mutable_world()->add_relations("at(" + towns[0] + ")");
  for (size_t i = 1; i < towns.size(); ++i) {
    v1::Action& action = *request.add_actions();
    action.set_name("go");
    for (const std::string& town : {towns[i - 1], towns[i]}) action.add_arguments(town);
  }
  const auto judge = [&](const v1::PlanCheck& check, int way) {
    int works = 0;
    while (works < request.actions_size() && country.Links(way, towns[works], towns[works + 1])) {
      ++works;
    }
    Require(works == request.actions_size() ? check.valid()
                                            : !check.valid() && check.failed_step() == works,
            check.ShortDebugString(), " by ", kWays[way], ", where ", works, " steps work");
    player.Checked("plan checks");
  };
  if (const auto response = player.Ask(request, visit.domain.lasting())) {
    judge(response->check(), visit.MarkFor(*response));
  }
  auto batch = visit.NewRequest<v1::BatchCheckPlansRequest>();
  *batch.mutable_world() = request.world();
  for (int left = dice.Between(1, 200); left > 0; --left) {
    *batch.add_agents()->mutable_actions() = request.actions();
  }
  if (const auto response = player.Ask(batch, visit.domain.lasting())) {
    judge(response->checks().at(batch.agents_size() - 1), visit.MarkFor(*response));
  }
}

// The cost depends on the versions of both the domain and the map.
void PlanWalk(Player& player, Holdings& holdings) {
  const DomainVisit visit(player, holdings, false);
  const MapVisit place(player, holdings);
  auto request = visit.NewRequest(place.NewRequest<v1::FindPlanRequest>());
  const std::array ends = {place.map.AnyCell(player.dice()), place.map.AnyCell(player.dice())};
  for (const int end : {0, 1}) {
    v1::WorldObject& spot = *request.mutable_world()->add_objects();
    spot.set_name(end == 0 ? "here" : "there");
    spot.set_type("Spot");
    (*spot.mutable_properties())["position.x"] = ends[end].x;
    (*spot.mutable_properties())["position.y"] = ends[end].y;
  }
  request.add_tasks("Walk(here, there)");
  const auto response = player.Ask(request, visit.domain.lasting() && place.map.lasting());
  if (!response) return;
  const test::PlainModel model = place.ModelFor(*response);
  const double cost = model.CostsFrom(ends[0])[model.PlaceOf(ends[1])] + visit.MarkFor(*response);
  const v1::Plan& plan = response->plan();
  Require(IsNear(plan.outcome() == v1::PLAN_OUTCOME_NO_PLAN ? test::kInfinity : plan.cost(), cost),
          "the walk costs ", cost, ": ", request.ShortDebugString(), response->ShortDebugString());
  player.Checked("plans");
}

// Long enough to be moved to the threads for long plans.
void Guess(Player& player, Holdings& holdings) {
  const DomainVisit visit(player, holdings, false);
  const MapVisit place(player, holdings);
  auto request = visit.NewRequest(place.NewRequest<v1::FindPlanRequest>());
  request.add_tasks("Guess");
  request.mutable_options()->set_time_limit_seconds(0.025);
  const auto response = player.Ask(request, visit.domain.lasting() && place.map.lasting());
  Require(!response || response->plan().limit() == v1::PLAN_LIMIT_TIME, "guessing came to an end");
}

}  // namespace

void AskForPlans(Player& player, Holdings& holdings) {
  constexpr std::array kKinds = {PlanTrip, PlanTrips, CheckTrip, PlanWalk};
  if (player.dice().Chance(0.01)) return Guess(player, holdings);
  kKinds[player.dice().Below(kKinds.size())](player, holdings);
}

}  // namespace wayfarer::soak
