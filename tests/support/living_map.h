#pragma once

#include "core/grid/map_view.h"
#include "tests/support/map_makers.h"
#include "tests/support/plain_model.h"

namespace wayfarer::test {

// A small map with a seeded mix of every feature, both for core and as a plain model.
class LivingMap {
 public:
  // A plain map has doors, but no terrain, links or other diagonal rule.
  LivingMap(Dice& dice, bool plain);

  const MapSpec& spec() const { return spec_; }  // As it was made, before any edit.

  // Each returns a random change, and makes model() agree with it.
  MapEdit NextEdit();
  ViewSpec NextView();

  // The map with all edits, as the last view sees it.
  const PlainModel& model() const { return seen_; }

  Cell AnyCell() { return dice_.CellIn(stored_.width(), stored_.height()); }

 private:
  LivingMap(Dice& dice, bool plain, const Rows& rows);

  Rect AnyRect(int longest_side) {
    return dice_.RectIn(stored_.width(), stored_.height(), longest_side);
  }
  double AnyFactor();

  Dice& dice_;
  const bool plain_;
  MapSpec spec_;
  PlainModel stored_;
  PlainModel seen_;
};

}  // namespace wayfarer::test
