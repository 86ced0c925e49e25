#pragma once

#include <cstdint>
#include <vector>

#include "absl/types/span.h"
#include "core/grid/bit_grid.h"
#include "core/grid/cell_numbering.h"
#include "core/grid/movement.h"

namespace wayfarer {

// The connected regions of a grid. No path leads from one to another. Links count as two-way, so
// within one region a path is certain only if no link is one-way.
class Components {
 public:
  Components(const BitGrid& open, DiagonalRule rule, absl::Span<const Link> links);

  // `cell` must be open. Regions are numbered from 0.
  uint32_t Of(Cell cell) const { return region_of_run_[RunOf(cell)]; }

  size_t bytes() const { return run_ends_.bytes() + region_of_run_.size() * sizeof(uint32_t); }

 private:
  uint32_t RunOf(Cell cell) const { return run_ends_.NumberOf(cell); }

  CellNumbering run_ends_;  // The last cell of each horizontal run of open cells.
  std::vector<uint32_t> region_of_run_;
};

}  // namespace wayfarer
