#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/types/span.h"
#include "core/path/box.h"
#include "core/path/build_context.h"
#include "core/path/corner_graph.h"
#include "core/path/jump_table.h"

namespace wayfarer {

// For each leg from a jump point to the next, a box around all goals whose shortest path starts
// with that leg. A node is a corner together with the direction in which a jump arrives there.
//
// Where shortest paths tie, the goal belongs to a leg with the most diagonal steps. That is the
// order which JPS prunes by, so the leg that holds a goal is always one that the search may take.
class GoalBounds {
 public:
  using NodeId = uint32_t;

  struct Leg {
    Box bounds;
    NodeId to;
    uint32_t cost;
  };

  // A node is stored as two header records and its legs, side by side.
  class Node {
   public:
    explicit Node(const Leg* records) : records_(records) {}

    Cell cell() const { return Unpacked(records_[0].to); }
    Box all_bounds() const { return records_[0].bounds; }
    // Holds the goals that a leg from here reaches before any jump point.
    Box direct_bounds() const { return records_[1].bounds; }
    absl::Span<const Leg> legs() const { return {records_ + kHeaders, records_[0].cost}; }

   private:
    const Leg* records_;
  };

  static absl::StatusOr<GoalBounds> Build(const BitGrid& open, const JumpTable& table,
                                          std::shared_ptr<const CornerGraph> graph,
                                          BuildContext& context);

  NodeId NodeAt(Cell jump_point, Direction arrival) const {
    return node_at_[4 * graph_->IdOf(jump_point) + arrival / 2];
  }
  Node node(NodeId id) const { return Node(&records_[id]); }

  size_t bytes() const { return node_at_.size() * sizeof(NodeId) + records_.size() * sizeof(Leg); }

 private:
  static constexpr int kHeaders = 2;

  GoalBounds() = default;

  std::shared_ptr<const CornerGraph> graph_;
  std::vector<NodeId> node_at_;  // By corner and straight direction.
  std::vector<Leg> records_;
};

}  // namespace wayfarer
