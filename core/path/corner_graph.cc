#include "core/path/corner_graph.h"

#include <atomic>

#include "core/path/cost.h"
#include "core/status.h"

namespace wayfarer {
namespace {

BitGrid FindCorners(const BitGrid& open) {
  BitGrid corners(open.width(), open.height());
  for (int y = 0; y < open.height(); ++y) {
    for (int word = 0; word < open.words_per_row(); ++word) {
      uint64_t found = 0;
      for (const int side : {y - 1, y + 1}) {
        found |= open.Row(side)[word] &
                 ((open.WestNeighbours(y, word) & ~open.WestNeighbours(side, word)) |
                  (open.EastNeighbours(y, word) & ~open.EastNeighbours(side, word)));
      }
      corners.Row(y)[word] = found & open.Row(y)[word];
    }
  }
  return corners;
}

BitGrid Without(BitGrid cells, const BitGrid& removed) {
  for (int y = 0; y < cells.height(); ++y) {
    for (int word = 0; word < cells.words_per_row(); ++word) {
      cells.Row(y)[word] &= ~removed.Row(y)[word];
    }
  }
  return cells;
}

}  // namespace

CornerGraph::CornerGraph(const BitGrid& open)
    : corners_(FindCorners(open)),
      between_(Without(open, corners_.cells())),
      columns_(between_.Transposed()) {}

absl::StatusOr<CornerGraph> CornerGraph::Build(const BitGrid& open, BuildContext& context) {
  CornerGraph graph(open);
  const size_t size = graph.corners_.count();
  // Edges stand twice while the pieces are put together.
  const auto check_fits = [&](size_t edges) {
    return context.CheckFits(4 * open.bytes() + 12 * size + 2 * edges * sizeof(Edge), 0);
  };
  WAYFARER_TRY(check_fits(size));
  graph.cells_.reserve(size);
  graph.corners_.cells().ForEachSet([&](Cell cell) { graph.cells_.push_back(Packed(cell)); });

  constexpr size_t kPiece = 128;
  std::vector<std::vector<Edge>> pieces((size + kPiece - 1) / kPiece);
  std::atomic<size_t> edge_count = 0;
  graph.first_edge_.resize(size + 1);
  context.workers.ForEach(pieces.size(), [&](size_t piece, int) {
    if (!check_fits(edge_count).ok()) return;
    std::vector<Id> found;
    std::vector<Edge> edges;
    for (Id id = piece * kPiece; id < std::min(size, (piece + 1) * kPiece); ++id) {
      graph.FindDirect(graph.cell(id), found);
      for (const Id to : found) {
        edges.push_back({to, Octile(graph.cell(id), graph.cell(to))});
      }
      graph.first_edge_[id + 1] = found.size();
    }
    edge_count += edges.size();
    pieces[piece].assign(edges.begin(), edges.end());
  });
  WAYFARER_TRY(check_fits(std::max<size_t>(size, edge_count)));

  for (Id id = 0; id < size; ++id) graph.first_edge_[id + 1] += graph.first_edge_[id];
  graph.edges_.reserve(edge_count);
  for (const auto& piece : pieces) {
    graph.edges_.insert(graph.edges_.end(), piece.begin(), piece.end());
  }
  return graph;
}

size_t CornerGraph::bytes() const {
  return corners_.bytes() + between_.bytes() + columns_.bytes() + size() * sizeof(uint32_t) +
         first_edge_.size() * sizeof(size_t) + edges_.size() * sizeof(Edge);
}

template <Direction kStraight>
int CornerGraph::Clearance(Cell from, int enough) const {
  if constexpr (kStraight == kEast) return between_.RunAfter(from, enough);
  if constexpr (kStraight == kWest) return between_.RunBefore(from, enough);
  if constexpr (kStraight == kSouth) return columns_.RunAfter({from.y, from.x}, enough);
  if constexpr (kStraight == kNorth) return columns_.RunBefore({from.y, from.x}, enough);
}

// Walks the diagonal, and looks along both of its straight parts from each cell. A line may reach
// no further than the one before it, or a way to its end would meet whatever stopped that one.
template <Direction kDiagonal>
void CornerGraph::ScanQuadrant(Cell from, const std::array<int, 8>& clearance,
                               std::vector<Id>& found, Box& reach) const {
  constexpr Direction kLeft = Turned(kDiagonal, -1);
  constexpr Direction kRight = Turned(kDiagonal, 1);
  int left_limit = clearance[kLeft];
  int right_limit = clearance[kRight];
  int left_extent = 0;
  int right_extent = 0;
  int steps = 0;
  const auto look = [&](Cell cell, Direction straight, int clear, int& limit, int& extent) {
    if (clear < limit) {
      limit = clear;
      const Cell stop = cell + kSteps[straight] * (clear + 1);
      if (IsCorner(stop)) found.push_back(IdOf(stop));
    }
    extent = std::max(extent, steps + limit);
  };
  for (Cell cell = from;;) {
    // A positive limit has shown already that the cell on that side is open.
    if (left_limit == 0 && !Open(cell + kSteps[kLeft])) break;
    if (right_limit == 0 && !Open(cell + kSteps[kRight])) break;
    cell = cell + kSteps[kDiagonal];
    if (!between_.Get(cell)) {
      if (IsCorner(cell)) found.push_back(IdOf(cell));
      break;
    }
    ++steps;
    look(cell, kLeft, Clearance<kLeft>(cell, left_limit), left_limit, left_extent);
    look(cell, kRight, Clearance<kRight>(cell, right_limit), right_limit, right_extent);
  }
  reach.Add(Box(from + kSteps[kLeft] * left_extent + kSteps[kRight] * right_extent));
}

Box CornerGraph::FindDirect(Cell from, std::vector<Id>& found) const {
  found.clear();
  std::array<int, 8> clearance{};
  clearance[kEast] = Clearance<kEast>(from, INT32_MAX);
  clearance[kSouth] = Clearance<kSouth>(from, INT32_MAX);
  clearance[kWest] = Clearance<kWest>(from, INT32_MAX);
  clearance[kNorth] = Clearance<kNorth>(from, INT32_MAX);
  for (const Direction straight : kStraights) {
    const Cell stop = from + kSteps[straight] * (clearance[straight] + 1);
    if (IsCorner(stop)) found.push_back(IdOf(stop));
  }
  Box reach(from - Cell{clearance[kWest], clearance[kNorth]},
            from + Cell{clearance[kEast], clearance[kSouth]});
  ScanQuadrant<kSouthEast>(from, clearance, found, reach);
  ScanQuadrant<kSouthWest>(from, clearance, found, reach);
  ScanQuadrant<kNorthWest>(from, clearance, found, reach);
  ScanQuadrant<kNorthEast>(from, clearance, found, reach);
  return reach;
}

}  // namespace wayfarer
