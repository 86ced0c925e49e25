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
  return from + Sign(offset) * std::min(std::abs(offset.x), std::abs(offset.y));
}

// Whether a path through the three cells goes straight on at `b`, or two of them are one.
inline bool InLine(Cell a, Cell b, Cell c) {
  return (b.x - a.x) * (c.y - b.y) == (b.y - a.y) * (c.x - b.x);
}

// Collects a path as its ends and turning points. Every search writes its answer through this.
// Whether a point is a turn cannot be predicted, so it is decided by arithmetic, not by branches.
class Waypoints {
 public:
  void Start(Cell start) {
    points_[0] = start;
    size_ = 1;
    fixed_ = 1;
    links_.clear();
  }

  // The same as Start(start) and LegTo(cell), in fewer steps.
  void StartWithLeg(Cell start, Cell cell) {
    Start(start);
    const int dx = std::abs(cell.x - start.x);
    const int dy = std::abs(cell.y - start.y);
    const size_t last = 1 + ((dx != dy) & (dx * dy != 0));
    points_[1] = TurnOfLeg(start, cell);
    points_[last] = cell;
    size_ = last + (dx + dy != 0);
  }

  // Goes along a row, column or diagonal.
  void LineTo(Cell cell) {
    Cell* const out = Open(cell, 1);
    *out = cell;
    Close(out + (cell != out[-1]));
  }

  void LegTo(Cell cell) {
    LineTo(TurnOfLeg(back(), cell));
    LineTo(cell);
  }

  void LinkTo(Cell cell) {
    MakeRoom(1);
    links_.push_back(size_ - 1);
    points_[size_++] = cell;
    fixed_ = size_;
  }

  // Goes back along `other`, which ends where this path does and has no links.
  void Retrace(const Waypoints& other) {
    if (other.size_ < 2) return;
    const Cell* point = &other.points_[other.size_ - 1];
    Cell* out = Open(point[-1], other.size_);
    while (point != other.points_.data()) *out++ = *--point;
    Close(out);
  }

  // To add many points at once: returns where to write up to `most` of them, beginning with
  // `first`. The path must turn at each but the last. Close() takes the end of what was written.
  Cell* Open(Cell first, size_t most) {
    MakeRoom(most);
    const bool straight_on = InLine(points_[size_ - 1 - (size_ > 1)], back(), first);
    return &points_[size_ - (straight_on & (size_ > fixed_))];
  }
  void Close(const Cell* end) { size_ = end - points_.data(); }

  Cell back() const { return points_[size_ - 1]; }
  absl::Span<const Cell> points() const { return {points_.data(), size_}; }
  // Each i for which a link, not a line, leads from point i to the next.
  absl::Span<const uint32_t> links() const { return links_; }

 private:
  void MakeRoom(size_t count) {
    if (size_ + count >= points_.size()) [[unlikely]] {
      points_.resize(2 * (size_ + count));
    }
  }

  std::vector<Cell> points_ = std::vector<Cell>(64);
  size_t size_ = 0;
  size_t fixed_ = 0;  // So many points stay even if the path goes straight on through them.
  std::vector<uint32_t> links_;
};

}  // namespace wayfarer
