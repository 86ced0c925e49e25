#include "core/grid/nearby.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace wayfarer {
namespace {

// Calls visit(first, last) for each run of open cells in row y, cut to the columns left to right.
template <typename Visit>
void ForEachRun(const BitGrid& open, int y, int64_t left, int64_t right, Visit visit) {
  right = std::min<int64_t>(right, open.width() - 1);
  for (int64_t x = std::max<int64_t>(left, 0); x <= right;) {
    const uint64_t rest = open.Row(y)[x / 64] >> x % 64;
    if ((rest & 1) == 0) {
      x += rest == 0 ? 64 - x % 64 : std::countr_zero(rest);
      continue;
    }
    const int first = static_cast<int>(x);
    x += open.RunAfter({first, y}, right - x) + 1;
    visit(first, static_cast<int>(std::min(x - 1, right)));
  }
}

// How far a circle reaches to each side, `dy` rows from its centre; negative if it misses that row.
int64_t HalfChord(double radius, int64_t dy) {
  const double squared = radius * radius * (1 + 1e-12) - static_cast<double>(dy * dy);
  return squared < 0 ? -1 : static_cast<int64_t>(std::min(std::sqrt(squared), 4e9));
}

template <typename Visit>
void ForEachRowOfCircle(const BitGrid& open, Cell centre, double radius, Visit visit) {
  const int64_t reach = HalfChord(radius, 0);
  const int64_t last = std::min<int64_t>(centre.y + reach, open.height() - 1);
  for (int64_t y = std::max<int64_t>(centre.y - reach, 0); y <= last; ++y) {
    visit(static_cast<int>(y), y - centre.y);
  }
}

}  // namespace

std::vector<Cell> NearestCells(const BitGrid& open, Cell target, RunFilter counts) {
  std::vector<Cell> nearest;
  int64_t best = INT64_MAX;
  // Returns false once this row, and so every row beyond it, is too far.
  const auto search_row = [&](int y) {
    if (y < 0 || y >= open.height() || SquaredDistance(target, {target.x, y}) > best) return false;
    const int64_t half = HalfChord(std::sqrt(static_cast<double>(best)), y - target.y) + 1;
    ForEachRun(open, y, target.x - half, target.x + half, [&](int first, int last) {
      const Cell cell = {std::clamp(target.x, first, last), y};
      const int64_t distance = SquaredDistance(cell, target);
      if (distance > best || !counts(cell)) return;
      if (distance < std::exchange(best, distance)) nearest.clear();
      nearest.push_back(cell);
    });
    return true;
  };
  const int middle = std::clamp(target.y, 0, open.height() - 1);
  for (int rows = 0, going = 1; going > 0; ++rows) {
    going = search_row(middle - rows);
    going += search_row(middle + rows + 1);
  }
  return nearest;
}

std::vector<Cell> RimOfCircle(const BitGrid& open, Cell centre, double radius) {
  std::vector<Cell> rim;
  ForEachRowOfCircle(open, centre, radius, [&](int y, int64_t dy) {
    const auto add = [&](int first, int last) {
      for (int x = first; x <= last; ++x) rim.push_back({x, y});
    };
    const int64_t outer = HalfChord(radius, dy);
    const int64_t inner = std::max<int64_t>(HalfChord(radius, std::abs(dy) + 1), 0);
    ForEachRun(open, y, centre.x - outer, centre.x - inner, add);
    ForEachRun(open, y, centre.x + std::max<int64_t>(inner, 1), centre.x + outer, add);
  });
  return rim;
}

std::vector<Cell> PickCells(const BitGrid& open, Cell centre, double radius, RunFilter counts,
                            uint64_t seed, int count) {
  struct Run {
    Cell last;
    int cells_so_far;
  };
  std::vector<Run> runs;
  int cells = 0;
  ForEachRowOfCircle(open, centre, radius, [&](int y, int64_t dy) {
    const int64_t half = HalfChord(radius, dy);
    ForEachRun(open, y, centre.x - half, centre.x + half, [&](int first, int last) {
      if (counts({first, y})) runs.push_back({{last, y}, cells += last - first + 1});
    });
  });
  // SplitMix64, which unlike the standard engines takes no time to seed.
  const auto random = [&seed] {
    uint64_t z = seed += 0x9E37'79B9'7F4A'7C15;
    z = (z ^ z >> 30) * 0xBF58'476D'1CE4'E5B9;
    z = (z ^ z >> 27) * 0x94D0'49BB'1331'11EB;
    return z ^ z >> 31;
  };
  std::vector<Cell> picked(count);
  for (Cell& cell : picked) {
    const int number = static_cast<int>(random() % cells) + 1;
    const Run& run = *std::ranges::lower_bound(runs, number, {}, &Run::cells_so_far);
    cell = run.last - Cell{run.cells_so_far - number, 0};
  }
  return picked;
}

}  // namespace wayfarer
