#include "core/grid/components.h"

#include <utility>

#include "core/grid/disjoint_sets.h"

namespace wayfarer {
namespace {

BitGrid RunEnds(const BitGrid& open) {
  BitGrid ends(open.width(), open.height());
  for (int y = 0; y < open.height(); ++y) {
    for (int word = 0; word < open.words_per_row(); ++word) {
      ends.Row(y)[word] = open.Row(y)[word] & ~open.EastNeighbours(y, word);
    }
  }
  return ends;
}

}  // namespace

Components::Components(const BitGrid& open, DiagonalRule rule, absl::Span<const Link> links)
    : run_ends_(RunEnds(open)) {
  DisjointSets runs(run_ends_.count());
  for (int y = 1; y < open.height(); ++y) {
    for (int word = 0; word < open.words_per_row(); ++word) {
      // Joins each stretch of `cells` to the run that lies above it, `dx` to the side.
      const auto join_upward = [&](uint64_t cells, int dx) {
        for (; cells != 0; cells &= cells - 1) {
          const int x = word * 64 + std::countr_zero(cells);
          runs.Join(RunOf({x, y}), RunOf({x + dx, y - 1}));
        }
      };
      const uint64_t here = open.Row(y)[word];
      const uint64_t above = open.Row(y - 1)[word];
      join_upward(here & above & ~((here & above) << 1), 0);
      // Under the other rules, a diagonal step joins only what two straight steps join.
      if (rule == DiagonalRule::kAlways) {
        join_upward(here & ~above & open.WestNeighbours(y - 1, word), -1);
        join_upward(here & ~above & open.EastNeighbours(y - 1, word), 1);
      }
    }
  }
  for (const Link& link : links) {
    if (open.Get(link.from) && open.Get(link.to)) runs.Join(RunOf(link.from), RunOf(link.to));
  }
  region_of_run_ = std::move(runs).Number();
}

}  // namespace wayfarer
