#include "core/path/trails.h"

#include <optional>

#include "core/path/cost.h"

namespace wayfarer {
namespace {

constexpr uint32_t kNowhere = UINT32_MAX;

// The paths of one tree, as turning points that each name the next one toward the root.
struct TurnTree {
  struct Turn {
    Cell cell;
    uint32_t next;
    uint32_t points;  // From here to the root.
  };

  // Adds a point before `next`, or in its place if the path goes straight on there.
  uint32_t Prepend(Cell cell, uint32_t next) {
    if (cell == turns[next].cell) return next;
    const uint32_t after = turns[next].next;
    if (after != kNowhere && InLine(cell, turns[next].cell, turns[after].cell)) next = after;
    turns.push_back({cell, next, turns[next].points + 1});
    return turns.size() - 1;
  }

  std::vector<Turn> turns;
  std::vector<uint32_t> first_turn;  // By place in the tree of corners.
};

// A shortest way to `to` in one turn, if there is one.
std::optional<Cell> FreeTurn(const JumpTable& table, Cell from, Cell to) {
  if (table.LegIsFree(from, to)) return TurnOfLeg(from, to);
  if (table.LegIsFree(to, from)) return TurnOfLeg(to, from);
  return std::nullopt;
}

// A path in the corner graph visits each corner that it grazes. Skipping as many of them as one leg
// can leaves far fewer points to store, copy and steer by.
TurnTree Straighten(absl::Span<const PrunedFlood::Branch> tree, const CornerGraph& graph,
                    const JumpTable& table) {
  TurnTree result{.turns = {{graph.cell(tree[0].corner), kNowhere, 1}}, .first_turn = {0}};
  std::vector<uint32_t> aim(tree.size());  // Where each corner's first leg ends.
  for (uint32_t i = 1; i < tree.size(); ++i) {
    const Cell cell = graph.cell(tree[i].corner);
    aim[i] = tree[i].parent;
    Cell turn = TurnOfLeg(cell, graph.cell(tree[aim[i]].corner));
    while (aim[i] != 0) {
      const PrunedFlood::Branch& further = tree[aim[aim[i]]];
      if (further.cost + Octile(cell, graph.cell(further.corner)) != tree[i].cost) break;
      const std::optional<Cell> free = FreeTurn(table, cell, graph.cell(further.corner));
      if (!free) break;
      turn = *free;
      aim[i] = aim[aim[i]];
    }
    result.first_turn.push_back(
        result.Prepend(cell, result.Prepend(turn, result.first_turn[aim[i]])));
  }
  return result;
}

}  // namespace

std::vector<Trails::Id> Trails::Add(absl::Span<const PrunedFlood::Branch> tree,
                                    const CornerGraph& graph, const JumpTable& table) {
  // A shared tail of at most this many points is repeated instead of jumped to.
  constexpr uint32_t kRepeatedTail = 8;

  const TurnTree paths = Straighten(tree, graph, table);
  std::vector<Id> address(paths.turns.size(), kNowhere);
  std::vector<Id> ids(tree.size());
  // The furthest corners come first, so that runs are long.
  for (size_t i = tree.size(); i-- > 0;) {
    const uint32_t first = paths.first_turn[i];
    if (address[first] == kNowhere) {
      most_points_ = std::max<size_t>(most_points_, paths.turns[first].points);
      uint32_t turn = first;
      for (; turn != kNowhere; turn = paths.turns[turn].next) {
        if (address[turn] == kNowhere) {
          address[turn] = words_.size();
        } else if (paths.turns[turn].points > kRepeatedTail) {
          break;
        }
        words_.push_back(Packed(paths.turns[turn].cell));
      }
      words_.push_back(turn == kNowhere ? kEnd : kJump | address[turn]);
    }
    ids[i] = address[first];
  }
  words_.resize((words_.size() + kBlock - 1) / kBlock * kBlock, kEnd);
  return ids;
}

}  // namespace wayfarer
