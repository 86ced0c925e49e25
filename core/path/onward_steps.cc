#include "core/path/onward_steps.h"

namespace wayfarer {
namespace {

template <typename Wanted>
OnwardSteps Tabulate(DiagonalRule rule, Wanted wanted) {
  OnwardSteps table;
  table.fill(StepsUnder(rule));
  for (const Direction arrival : kDirections) {
    for (DirectionSet& steps : table[arrival]) steps &= wanted(arrival, steps);
  }
  return table;
}

// The direction, and those up to `eighths` to each side.
DirectionSet Around(Direction direction, int eighths) {
  DirectionSet directions = 0;
  for (int turn = -eighths; turn <= eighths; ++turn) directions |= Only(Turned(direction, turn));
  return directions;
}

}  // namespace

const OnwardSteps& OnwardUnder(DiagonalRule rule) {
  static const auto tables = [] {
    std::array<OnwardSteps, 4> by_rule;
    for (size_t i = 0; i < by_rule.size(); ++i) {
      by_rule[i] = Tabulate(static_cast<DiagonalRule>(i),
                            [](Direction arrival, DirectionSet) { return Around(arrival, 2); });
    }
    return by_rule;
  }();
  return tables[static_cast<int>(rule)];
}

const OnwardSteps& OnwardOnEvenGround() {
  static const OnwardSteps table =
      Tabulate(DiagonalRule::kStrict, [](Direction arrival, DirectionSet steps) {
        if (IsDiagonal(arrival)) return Around(arrival, 1);
        DirectionSet wanted = Only(arrival);
        for (const int side : {-1, 1}) {
          const bool wall_ended = (steps & Only(Turned(arrival, 3 * side))) == 0;
          if (wall_ended) wanted |= Only(Turned(arrival, side)) | Only(Turned(arrival, 2 * side));
        }
        return wanted;
      });
  return table;
}

}  // namespace wayfarer
