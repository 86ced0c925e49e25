#pragma once

#include <cstdint>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/types/span.h"
#include "core/grid/bit_grid.h"
#include "core/grid/cell_numbering.h"
#include "core/path/box.h"
#include "core/path/build_context.h"

namespace wayfarer {

// A corner is an open cell that lies diagonally off the convex corner of a wall. Two cells are
// joined directly if every unobstructed shortest way between them is free and meets no other
// corner. Between any two cells, some shortest path is a chain of such joins with only corners in
// between (Uras, Koenig and Hernández call this a simple subgoal graph). Goal bounds and hub labels
// are built on it.
class CornerGraph {
 public:
  using Id = uint32_t;

  struct Edge {
    Id to;
    uint32_t cost;
  };

  static absl::StatusOr<CornerGraph> Build(const BitGrid& open, BuildContext& context);

  Id size() const { return cells_.size(); }
  size_t edge_count() const { return edges_.size(); }
  size_t bytes() const;

  Cell cell(Id corner) const { return Unpacked(cells_[corner]); }
  bool IsCorner(Cell cell) const { return corners_.cells().Get(cell); }
  Id IdOf(Cell corner) const { return corners_.NumberOf(corner); }
  absl::Span<const Edge> edges(Id corner) const {
    return {edges_.data() + first_edge_[corner], first_edge_[corner + 1] - first_edge_[corner]};
  }

  // Replaces `found` by the corners that are joined directly to the open cell `from`. Returns a box
  // that holds all other cells that are.
  Box FindDirect(Cell from, std::vector<Id>& found) const;

 private:
  explicit CornerGraph(const BitGrid& open);

  bool Open(Cell cell) const { return between_.Get(cell) || IsCorner(cell); }

  // How many open cells that are no corners follow `from`; may stop counting past `enough`.
  template <Direction kStraight>
  int Clearance(Cell from, int enough) const;

  template <Direction kDiagonal>
  void ScanQuadrant(Cell from, const std::array<int, 8>& clearance, std::vector<Id>& found,
                    Box& reach) const;

  CellNumbering corners_;
  BitGrid between_;  // Open cells that are no corners,
  BitGrid columns_;  // and the same with x and y swapped.
  std::vector<uint32_t> cells_;
  std::vector<size_t> first_edge_;
  std::vector<Edge> edges_;
};

}  // namespace wayfarer
