// How agents get from cell to cell.
#pragma once

#include "core/grid/geometry.h"

namespace wayfarer {

// Which of the two cells beside a diagonal step must be open.
enum class DiagonalRule : uint8_t {
  kStrict,  // Both: no corner is cut.
  kOne,     // At least one.
  kAlways,  // Neither.
  kNever,   // There are no diagonal steps.
};

constexpr bool AllowsDiagonal(DiagonalRule rule, bool one_side_open, bool other_side_open) {
  switch (rule) {
    case DiagonalRule::kStrict:
      return one_side_open && other_side_open;
    case DiagonalRule::kOne:
      return one_side_open || other_side_open;
    case DiagonalRule::kAlways:
      return true;
    case DiagonalRule::kNever:
      return false;
  }
  return false;
}

// The steps that a rule allows from a cell, for each value of BitGrid::Neighbourhood.
using StepTable = std::array<DirectionSet, 512>;

inline const StepTable& StepsUnder(DiagonalRule rule) {
  static constexpr auto kTables = [] {
    std::array<StepTable, 4> tables{};
    for (int i = 0; i < 4 * 512; ++i) {
      const auto open = [&](Direction d) {
        return (i >> (kSteps[d].y * 3 + kSteps[d].x + 4) & 1) != 0;
      };
      for (const Direction d : kDirections) {
        const bool passes =
            !IsDiagonal(d) || AllowsDiagonal(static_cast<DiagonalRule>(i / 512),
                                             open(Turned(d, -1)), open(Turned(d, 1)));
        if (passes && open(d)) tables[i / 512][i % 512] |= Only(d);
      }
    }
    return tables;
  }();
  return kTables[static_cast<int>(rule)];
}

// A teleporter or ladder: a move between any two open cells at a cost of its own.
struct Link {
  Cell from;
  Cell to;
  double cost = 0;  // In straight steps on plain ground.
  bool one_way = false;
};

}  // namespace wayfarer
