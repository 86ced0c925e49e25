// What players do. Each errand makes a few random calls, and checks what is answered against the
// model of the version that the reply names.
#pragma once

#include <array>
#include <deque>

#include "tests/soak/history.h"
#include "tests/soak/player.h"
#include "tests/support/plain_model.h"

namespace wayfarer::soak {

struct KnownMap {
  // The map as a request with this view sees it.
  test::PlainModel Seen(const v1::View& view) const;

  test::PlainModel model;
  std::map<std::string, Rect> doors;
};

// All versions of a map have the same size and the same names of doors, so that a request suits
// whichever of them answers it.
struct SoakedMap : History<KnownMap> {
  SoakedMap(int width, int height, bool lasting);

  Cell AnyCell(test::Dice& dice) const { return dice.CellIn(width, height); }
  v1::View AnyView(test::Dice& dice) const;

  const int width;
  const int height;
};

// A domain's versions differ by a mark, which shows in the plans. In HDDL it picks one of these
// ways to `reach` a town. Otherwise it is added to the cost of a `Walk` on a map.
inline constexpr std::array kWays = {"road", "rail", "river"};
std::string TripsDomain(int mark);

struct SoakedDomain : History<int> {
  SoakedDomain(bool in_hddl, bool lasting);

  const bool in_hddl;
};

// All that the server should hold.
struct Holdings {
  Holdings();

  SoakedMap& AnyMap(test::Dice& dice);
  SoakedDomain& AnyDomain(test::Dice& dice, bool in_hddl);

  std::deque<SoakedMap> maps;
  std::deque<SoakedDomain> domains;
};

// One request's use of a map.
class MapVisit {
 public:
  MapVisit(Player& player, Holdings& holdings)
      : map(holdings.AnyMap(player.dice())),
        before(map.Latest()),
        view(map.AnyView(player.dice())) {}

  template <typename Request>
  Request NewRequest() const {
    Request request;
    request.set_map(map.name());
    request.set_min_map_version(before.version % 2 == 0 ? before.version : 0);
    if constexpr (requires { request.view(); }) *request.mutable_view() = view;
    return request;
  }

  template <typename Response>
  test::PlainModel ModelFor(const Response& response) const {
    return map.At(response.map_version(), before)->Seen(view);
  }

  const SoakedMap& map;
  const SoakedMap::Known before;
  v1::View view;
};

// Where the agent fits, as rows of `.` and `#`.
test::Rows OpenRows(const test::PlainModel& model);

// Whether a cost is the model's, to within what the API promises. Infinity stands for no path.
bool IsNear(double cost, double expected);

void PutMap(Player& player, SoakedMap& map);
void DeleteMap(Player& player, SoakedMap& map);
void PutDomain(Player& player, SoakedDomain& domain);
void DeleteDomain(Player& player, SoakedDomain& domain);

// These check that the server holds just the latest version, while nobody writes.
void AuditMap(Player& player, const SoakedMap& map);
void AuditDomain(Player& player, const SoakedDomain& domain);

void ChangeMap(Player& player, Holdings& holdings);
void LookAtMaps(Player& player, Holdings& holdings);
void AskForPaths(Player& player, Holdings& holdings);
void StepAgents(Player& player, Holdings& holdings);
void ChangeDomain(Player& player, Holdings& holdings);
void LookAtDomains(Player& player, Holdings& holdings);
void AskForPlans(Player& player, Holdings& holdings);

}  // namespace wayfarer::soak
