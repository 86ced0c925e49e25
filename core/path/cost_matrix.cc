#include "core/path/cost_matrix.h"

#include <algorithm>
#include <vector>

#include "core/path/cost_flood.h"
#include "core/path/label_targets.h"

namespace wayfarer {
namespace {

// The starts or the goals: those that are open, and how far apart their results lie in the matrix.
struct MatrixSide {
  MatrixSide(const IndexedView& view, absl::Span<const Cell> cells, size_t stride) {
    for (size_t i = 0; i < cells.size(); ++i) {
      if (view.Open(cells[i])) ends.push_back({cells[i], i * stride});
    }
  }

  struct End {
    Cell cell;
    size_t offset;
  };
  std::vector<End> ends;
};

// Whether one flood of the map is quicker than so many searches.
bool FloodPays(const PathIndex& index, size_t searches) {
  constexpr size_t kMostCells = 1 << 21;  // Searches take memory only where they go.
  if (index.ground->open().area() > kMostCells) return false;
  if (index.labels || index.bounds) return searches > 2000;
  return searches > (index.jumps ? 100 : 8);
}

}  // namespace

void ComputeCostMatrix(const IndexedView& view, absl::Span<const Cell> starts,
                       absl::Span<const Cell> goals, PathFinder& finder, absl::Span<double> costs) {
  std::ranges::fill(costs, kNoCost);
  const MatrixSide rows(view, starts, goals.size());
  const MatrixSide columns(view, goals, 1);
  const bool outward = rows.ends.size() <= columns.ends.size();
  const auto& few = (outward ? rows : columns).ends;
  const auto& many = (outward ? columns : rows).ends;
  const auto write = [&](const MatrixSide::End& one, const MatrixSide::End& other, Cost cost) {
    if (cost != kNoPath) costs[one.offset + other.offset] = view.ground().costs().ToLength(cost);
  };
  const PathIndex& index = view.index();
  if (index.labels && view.closed().empty()) {
    std::vector<Cell> cells(few.size());
    std::ranges::transform(few, cells.begin(), &MatrixSide::End::cell);
    LabelTargets targets(*index.labels, cells, finder.label_scratch());
    for (const MatrixSide::End& other : many) {
      if (!finder.budget().Spend(few.size())) return;
      const absl::Span<const Cost> to_few = targets.CostsFrom(other.cell);
      for (size_t i = 0; i < few.size(); ++i) write(few[i], other, to_few[i]);
    }
    return;
  }

  CostFlood& flood = finder.flood();
  for (const MatrixSide::End& one : few) {
    if (!finder.budget().Spend(many.size())) break;
    const auto fill = [&](auto cost_to) {
      for (const MatrixSide::End& other : many) write(one, other, cost_to(other.cell));
    };
    if (FloodPays(index, many.size())) {
      flood.Run({view.map(),
                 view.ground(),
                 finder.cells().Open(view),
                 {&one.cell, 1},
                 outward ? Heading::kOutward : Heading::kInward},
                finder.budget());
      fill([&](Cell other) { return flood.At(other); });
    } else {
      fill([&](Cell other) {
        return outward ? finder.CostBetween(view, one.cell, other)
                       : finder.CostBetween(view, other, one.cell);
      });
    }
  }
  flood.Trim();
}

}  // namespace wayfarer
