#include "core/grid/sight.h"

#include <cmath>
#include <cstdlib>
#include <utility>

namespace wayfarer {
namespace {

// Steps through the cells that a line enters, in exact arithmetic.
class LineWalk {
 public:
  LineWalk(Cell from, Cell to)
      : cell_(from),
        to_(to),
        sign_(Sign(to - from)),
        run_(std::abs(to.x - from.x)),
        rise_(std::abs(to.y - from.y)) {}

  Cell cell() const { return cell_; }
  bool done() const { return cell_ == to_; }

  // Diagonal only where the line passes exactly through a corner.
  Cell NextStep() const {
    const int64_t corner_side = 2 * side_ + rise_ - run_;
    return {corner_side <= 0 ? sign_.x : 0, corner_side >= 0 ? sign_.y : 0};
  }

  void Take(Cell step) {
    side_ = SideAfter(step);
    cell_ = cell_ + step;
  }

  // Whether a cell-sized square that slides along the line overlaps the cell a straight step away.
  bool Brushes(Cell step) const { return std::abs(SideAfter(step)) < run_ + rise_; }

 private:
  int64_t SideAfter(Cell step) const {
    return side_ + step.x * sign_.x * rise_ - step.y * sign_.y * run_;
  }

  Cell cell_;
  const Cell to_;
  const Cell sign_;
  const int64_t run_;
  const int64_t rise_;
  int64_t side_ = 0;  // The cell's distance from the line, times the line's length.
};

}  // namespace

Ray CastRay(const BitGrid& open, DiagonalRule rule, int agent_size, Cell from, Cell to) {
  if (!open.Contains(from) || !open.Get(from)) return {false, from, from};
  if (rule == DiagonalRule::kNever) rule = DiagonalRule::kStrict;
  const Rect span = Rect::Spanning(from, to);
  for (LineWalk walk(from, to);;) {
    const Cell cell = walk.cell();
    for (const Direction straight : kStraights) {
      const Cell beside = cell + kSteps[straight];
      if (agent_size > 1 && span.Contains(beside) && walk.Brushes(kSteps[straight]) &&
          !open.Get(beside)) {
        return {false, beside, cell};
      }
    }
    if (walk.done()) return {true, to, to};
    const Cell step = walk.NextStep();
    const Cell across = cell + Cell{step.x, 0};
    const Cell along = cell + Cell{0, step.y};
    if (step.x != 0 && step.y != 0 && !AllowsDiagonal(rule, open.Get(across), open.Get(along))) {
      return {false, open.Get(across) ? along : across, cell};
    }
    if (!open.Get(cell + step)) return {false, cell + step, cell};
    walk.Take(step);
  }
}

double CostOfLine(const Terrain& terrain, Cell from, Cell to) {
  const Cell offset = to - from;
  const double length = std::sqrt(static_cast<double>(SquaredDistance(from, to)));
  if (terrain.uniform() || from == to) return length;
  // A stretch is one column of a shallow line, or one row of a steep one.
  const bool shallow = std::abs(offset.x) >= std::abs(offset.y);
  double finished = 0;
  double dearest = 0;
  for (LineWalk walk(from, to); !walk.done();) {
    const Cell step = walk.NextStep();
    walk.Take(step);
    if ((shallow ? step.x : step.y) != 0) finished += std::exchange(dearest, 0);
    dearest = std::max(dearest, terrain.FactorAt(walk.cell()));
  }
  return (finished + dearest) * length / std::abs(shallow ? offset.x : offset.y);
}

}  // namespace wayfarer
