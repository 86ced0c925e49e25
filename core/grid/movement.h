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

// A teleporter or ladder: a move between any two open cells at a cost of its own.
struct Link {
  Cell from;
  Cell to;
  double cost = 0;  // In straight steps on plain ground.
  bool one_way = false;
};

}  // namespace wayfarer
