#pragma once

#include <algorithm>
#include <cstdlib>
#include <vector>

#include "absl/types/span.h"
#include "core/grid/geometry.h"

namespace wayfarer {

// A leg joins two cells by a diagonal run and then a straight one. This is where it turns.
inline Cell TurnOfLeg(Cell from, Cell to) {
  const Cell offset = to - from;
  const int diagonals = std::min(std::abs(offset.x), std::abs(offset.y));
  return from + Cell{std::clamp(offset.x, -diagonals, diagonals),
                     std::clamp(offset.y, -diagonals, diagonals)};
}

// Whether a path through the three cells goes straight on at `b`, or two of them are one.
inline bool InLine(Cell a, Cell b, Cell c) {
  return (b.x - a.x) * (c.y - b.y) == (b.y - a.y) * (c.x - b.x);
}

// Collects a path as its ends and turning points. Every search writes its answer through this.
class Waypoints {
 public:
  void Start(Cell start) {
    points_[0] = start;
    size_ = 1;
    fixed_ = 1;
    links_.clear();
  }

  // Goes along a row, column or diagonal.
  void LineTo(Cell cell) {
    MakeRoom(1);
    const Cell last = points_[size_ - 1];
    const bool replaces = (size_ > fixed_) & InLine(points_[size_ - 1 - (size_ > 1)], last, cell);
    size_ -= replaces;
    points_[size_] = cell;
    size_ += replaces | (cell != last);
  }

  void LegTo(Cell cell) {
    LineTo(TurnOfLeg(back(), cell));
    LineTo(cell);
  }

  // Walks the leg from `cell` backward: straight first.
  void LegBackTo(Cell cell) {
    LineTo(TurnOfLeg(cell, back()));
    LineTo(cell);
  }

  // Goes through `turns`, of which the path turns at each but perhaps the last.
  void Follow(absl::Span<const Cell> turns) {
    if (turns.empty()) return;
    LineTo(turns.front());
    MakeRoom(turns.size());
    std::copy(turns.begin() + 1, turns.end(), &points_[size_]);
    size_ += turns.size() - 1;
  }

  void LinkTo(Cell cell) {
    MakeRoom(1);
    links_.push_back(size_ - 1);
    points_[size_++] = cell;
    fixed_ = size_;
  }

  Cell* Scratch(size_t n) {
    if (scratch_.size() < n) scratch_.resize(n);
    return scratch_.data();
  }
  std::vector<Cell> scratch_;

  Cell back() const { return points_[size_ - 1]; }
  absl::Span<const Cell> points() const { return {points_.data(), size_}; }
  // Each i for which a link, not a line, leads from point i to the next.
  absl::Span<const uint32_t> links() const { return links_; }

 private:
  void MakeRoom(size_t count) {
    if (size_ + count >= points_.size()) points_.resize(2 * (size_ + count));
  }

  std::vector<Cell> points_ = std::vector<Cell>(64);
  size_t size_ = 0;
  size_t fixed_ = 0;  // So many points stay even if the path goes straight on through them.
  std::vector<uint32_t> links_;
};

}  // namespace wayfarer
