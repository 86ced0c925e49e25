#include <algorithm>
#include <array>

#include "tests/harness/paths.h"
#include "tests/harness/running_server.h"
#include "tests/soak/errands.h"

namespace wayfarer::soak {
namespace {

using test::Dice;

constexpr std::array kDoors = {"front", "back", "cellar"};

v1::Rect MessageOf(const Rect& rect) {
  v1::Rect message;
  message.set_x(rect.left);
  message.set_y(rect.top);
  message.set_width(rect.width());
  message.set_height(rect.height());
  return message;
}

// Gives terrain, links and another diagonal rule to a map, and to its model.
void Enliven(const SoakedMap& map, Dice& dice, v1::Map& message, test::PlainModel& model) {
  model.diagonal = static_cast<DiagonalRule>(dice.Below(4));
  message.set_diagonal(static_cast<v1::DiagonalRule>(static_cast<int>(model.diagonal) + 1));
  for (int left = dice.Below(5); left > 0; --left) {
    const Rect rect = dice.RectIn(map.width, map.height, map.width / 2);
    v1::CostPatch& patch = *message.add_cost_patches();
    *patch.mutable_rect() = MessageOf(rect);
    patch.set_cost(0.5 * dice.Between(1, 8));
    model.SetFactor(rect, patch.cost());
  }
  for (int left = dice.Below(4); left > 0; --left) {
    const Link link = {map.AnyCell(dice), map.AnyCell(dice), 1.0 * dice.Below(9), dice.Chance(0.5)};
    model.links.push_back(link);
    v1::Link& added = *message.add_links();
    *added.mutable_start() = test::PointOf(link.from);
    *added.mutable_end() = test::PointOf(link.to);
    added.set_cost(link.cost);
    added.set_one_way(link.one_way);
  }
}

absl::StatusOr<v1::GetMapResponse> Fetch(Player& player, const SoakedMap& map) {
  v1::GetMapRequest request;
  request.set_name(map.name());
  request.set_content(v1::MAP_CONTENT_ROWS);
  return player.Insist(request);
}

template <typename Request>
void WriteMap(Player& player, SoakedMap& map, Request request, const KnownMap& outcome) {
  request.set_name(map.name());
  request.set_expected_version(map.Latest().expected_version());
  const auto response = player.Write(request);
  map.Record((response ? response->info() : Fetch(player, map).value().info()).version(), outcome);
}

void EditMap(Player& player, SoakedMap& map) {
  Dice& dice = player.dice();
  KnownMap known = *map.Latest().content;
  v1::EditMapRequest request;
  for (int left = dice.Between(1, 4); left > 0; --left) {
    const Rect rect = dice.RectIn(map.width, map.height, 4);
    const auto overlaps = [&](const auto& door) { return door.second.Overlaps(rect); };
    v1::MapEdit& edit = *request.add_edits();
    if (dice.Chance(0.02)) {
      *edit.mutable_set_cost()->mutable_rect() = MessageOf(rect);
      edit.mutable_set_cost()->set_cost(3);
      known.model.SetFactor(rect, 3);
      continue;
    }
    const bool opens = dice.Chance(0.5) || std::ranges::any_of(known.doors, overlaps);
    *(opens ? edit.mutable_open() : edit.mutable_block()) = MessageOf(rect);
    known.model.SetOpen(rect, opens);
  }
  WriteMap(player, map, request, known);
}

void CheckCells(const v1::GetMapResponse& response, const test::PlainModel& model) {
  Require(std::ranges::equal(response.map().rows(), OpenRows(model)),
          "wrong cells: ", response.info().ShortDebugString());
}

}  // namespace

test::PlainModel KnownMap::Seen(const v1::View& view) const {
  test::PlainModel seen = model;
  if (view.has_agent_size()) seen.agent_size = view.agent_size();
  for (const std::string& door : view.closed_doors()) seen.SetOpen(doors.at(door), false);
  for (const v1::Rect& rect : view.blocked()) {
    seen.SetOpen(Rect::At({rect.x(), rect.y()}, rect.width(), rect.height()), false);
  }
  return seen;
}

test::Rows OpenRows(const test::PlainModel& model) {
  test::Rows rows(model.height(), std::string(model.width(), '#'));
  for (int y = 0; y < model.height(); ++y) {
    char* row = rows[y].data();
    for (int x = 0; x < model.width(); ++x) {
      if (model.Fits({x, y})) row[x] = '.';
    }
  }
  return rows;
}

SoakedMap::SoakedMap(int width, int height, bool lasting)
    : History(absl::StrCat(width, "x", height), lasting), width(width), height(height) {}

v1::View SoakedMap::AnyView(Dice& dice) const {
  v1::View view;
  if (dice.Chance(0.4)) return view;
  if (dice.Chance(0.3)) view.set_agent_size(dice.Between(2, 3));
  for (const char* door : kDoors) {
    if (dice.Chance(0.4)) view.add_closed_doors(door);
  }
  for (int left = dice.Below(2) * 3; left > 0; --left) {
    *view.add_blocked() = MessageOf(dice.RectIn(width, height, 4));
  }
  return view;
}

void PutMap(Player& player, SoakedMap& map) {
  Dice& dice = player.dice();
  const test::Rows rows = map.width < 50 ? test::SmallRows(map.width, map.height, dice)
                                         : test::GameRows(map.width, map.height, dice);
  KnownMap known{test::PlainModel(rows)};
  v1::PutMapRequest request;
  v1::Map& message = *request.mutable_map() = test::MapMessageOf(rows);
  for (const char* name : kDoors) {
    const Rect& rect = known.doors[name] = dice.RectIn(map.width, map.height, 4);
    known.model.SetOpen(rect, true);
    v1::Door& door = *message.add_doors();
    door.set_name(name);
    *door.mutable_rect() = MessageOf(rect);
  }
  if (dice.Chance(0.3)) message.add_agent_sizes(2);
  if (dice.Chance(0.3)) Enliven(map, dice, message, known.model);
  WriteMap(player, map, request, known);
}

void DeleteMap(Player& player, SoakedMap& map) {
  v1::DeleteMapRequest request;
  request.set_name(map.name());
  request.set_expected_version(map.Latest().version);
  player.Write(request);
  map.RecordDeletion();
}

void AuditMap(Player& player, const SoakedMap& map) {
  const auto response = Fetch(player, map);
  if (map.IsHeldAsLatest(response)) CheckCells(*response, map.Latest().content->model);
}

void ChangeMap(Player& player, Holdings& holdings) {
  Dice& dice = player.dice();
  SoakedMap& map = holdings.AnyMap(dice);
  const std::lock_guard lock(map.writer());
  if (map.Latest().deleted || dice.Chance(0.2)) return PutMap(player, map);
  if (!map.lasting() && dice.Chance(0.2)) return DeleteMap(player, map);
  EditMap(player, map);
}

void LookAtMaps(Player& player, Holdings& holdings) {
  const SoakedMap& map = holdings.AnyMap(player.dice());
  const SoakedMap::Known before = map.Latest();
  v1::GetMapRequest request;
  request.set_name(map.name());
  request.set_content(v1::MAP_CONTENT_ROWS);
  if (const auto response = player.Ask(request, map.lasting())) {
    CheckCells(*response, map.At(response->info().version(), before)->model);
    player.Checked(absl::StrCat("maps with ", v1::IndexKind_Name(response->info().serving())));
  }
  if (const auto list = player.Ask(v1::ListMapsRequest())) map.CheckListed(list->maps(), before);
}

}  // namespace wayfarer::soak
