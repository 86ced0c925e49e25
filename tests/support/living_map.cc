#include "tests/support/living_map.h"

#include <algorithm>

namespace wayfarer::test {
namespace {

Rows LivingRows(Dice& dice) {
  const Cell size = Cell{4, 4} + dice.CellIn(14, 14);
  return SmallRows(size.x, size.y, dice);
}

}  // namespace

LivingMap::LivingMap(Dice& dice, bool plain) : LivingMap(dice, plain, LivingRows(dice)) {}

LivingMap::LivingMap(Dice& dice, bool plain, const Rows& rows)
    : dice_(dice), plain_(plain), spec_(SpecOf(rows)), stored_(rows), seen_(rows) {
  for (int doors = dice.Below(5); doors > 0; --doors) {
    spec_.doors.push_back({"door " + std::to_string(doors), AnyRect(4)});
    stored_.SetOpen(spec_.doors.back().rect, true);
  }
  if (dice.Chance(0.5)) spec_.indexed_sizes = {2};
  if (plain) return;
  stored_.diagonal = spec_.diagonal = static_cast<DiagonalRule>(dice.Below(4));
  for (int patches = dice.Below(3) * 3; patches > 0; --patches) {
    const Rect rect = AnyRect(6);
    const double factor = AnyFactor();
    if (spec_.terrain.Paint(rect, factor).ok()) stored_.SetFactor(rect, factor);
  }
  for (int links = dice.Below(2) * 3; links > 0; --links) {
    spec_.links.push_back({AnyCell(), AnyCell(), dice.Below(3) * AnyFactor(), dice.Chance(0.5)});
  }
  stored_.links = spec_.links;
}

double LivingMap::AnyFactor() {
  constexpr std::array kFactors = {0.01, 0.25, 0.5, 1.0, 1.234567, 2.0, 3.0, 100.0};
  return kFactors[dice_.Below(kFactors.size())];
}

MapEdit LivingMap::NextEdit() {
  MapEdit edit = {static_cast<MapEdit::Kind>(dice_.Below(plain_ ? 2 : 3)), AnyRect(3), AnyFactor()};
  if (edit.kind == MapEdit::Kind::kSetCost) {
    stored_.SetFactor(edit.rect, edit.cost);
    return edit;
  }
  if (std::ranges::any_of(spec_.doors,
                          [&](const Door& door) { return door.rect.Overlaps(edit.rect); })) {
    edit.kind = MapEdit::Kind::kOpen;
  }
  stored_.SetOpen(edit.rect, edit.kind == MapEdit::Kind::kOpen);
  return edit;
}

ViewSpec LivingMap::NextView() {
  ViewSpec view{.agent_size = dice_.Chance(0.7) ? 1 : dice_.Between(2, 3)};
  seen_ = stored_;
  seen_.agent_size = view.agent_size;
  for (uint32_t door = 0; door < spec_.doors.size(); ++door) {
    if (dice_.Chance(0.5)) continue;
    view.closed_doors.push_back(door);
    seen_.SetOpen(spec_.doors[door].rect, false);
  }
  for (int blocks = dice_.Below(3) * 2; blocks > 0; --blocks) {
    const Cell size = dice_.CellIn(3, 3);
    view.blocked.push_back(Rect::At(AnyCell() - Cell{1, 1}, size.x + 1, size.y + 1));
    seen_.SetOpen(view.blocked.back(), false);
  }
  return view;
}

}  // namespace wayfarer::test
