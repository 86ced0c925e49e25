#include "core/path/jump_table.h"

#include <cstring>
#include <utility>
#include <vector>

#include "core/grid/map.h"

namespace wayfarer {
namespace {

// One value for each cell of a row, with a zero at index -1 and past the end. Rows are kept apart
// by direction, and conditions as masks, so that the compiler turns the loops into vector code.
class JumpRow {
 public:
  explicit JumpRow(int width) : values_(width + 2) {}
  int16_t* operator*() { return values_.data() + 1; }

 private:
  std::vector<int16_t> values_;
};

// The entry of a cell whose neighbour can be entered (a mask), is where the jump ends (a mask) and
// has the entry `onward` itself.
inline int16_t JumpVia(int16_t enterable, int16_t ends, int16_t onward) {
  const int16_t further = onward + (onward > 0 ? 1 : -1);
  return enterable & ((ends & 1) | (~ends & further));
}

void ReadMasks(const BitGrid& open, int y, int16_t* masks) {
  static constexpr auto kMasksOfByte = [] {
    std::array<std::array<int16_t, 8>, 256> table{};
    for (int byte = 0; byte < 256; ++byte) {
      for (int bit = 0; bit < 8; ++bit) table[byte][bit] = -(byte >> bit & 1);
    }
    return table;
  }();
  for (int x = 0; x < open.width(); x += 8) {
    const auto& eight = kMasksOfByte[open.Row(y)[x >> 6] >> (x & 63) & 0xFF];
    if (x + 8 <= open.width()) {
      std::ranges::copy(eight, masks + x);
    } else {
      std::copy_n(eight.begin(), open.width() - x, masks + x);
    }
  }
}

// Fills in the jumps along row y. Between two stops (walls or jump points) they just count down.
void JumpAlongRow(const BitGrid& open, int y, int16_t* east, int16_t* west) {
  const auto count = [](int16_t* row, int begin, int end, int first, int step) {
    for (int x = begin; x < end; ++x) row[x] = first + (x - begin) * step;
  };
  int east_from = 0;  // The first cell that has no jump to the east yet.
  int west_from = 0;  // The cell where jumps to the west end,
  int west_sign = 0;  // and whether it is a jump point (1) or lies against a wall (-1).
  const auto finish_west = [&](int last) {
    count(west, west_from + 1, last + 1, west_sign, west_sign);
  };
  for (int word = 0; word < open.words_per_row(); ++word) {
    const uint64_t here = open.Row(y)[word];
    const uint64_t firsts = here & ~open.WestNeighbours(y, word);
    const uint64_t lasts = here & ~open.EastNeighbours(y, word);
    uint64_t eastward = 0;
    uint64_t westward = 0;
    for (const int side : {y - 1, y + 1}) {
      eastward |= here & ~firsts & open.Row(side)[word] & ~open.WestNeighbours(side, word);
      westward |= here & ~lasts & open.Row(side)[word] & ~open.EastNeighbours(side, word);
    }
    for (uint64_t stops = firsts | lasts | eastward | westward; stops != 0; stops &= stops - 1) {
      const uint64_t bit = stops & -stops;
      const int x = word * 64 + std::countr_zero(stops);
      if ((firsts & bit) != 0) {
        west[x] = 0;
        east_from = west_from = x;
        west_sign = -1;
      }
      if ((eastward & bit) != 0) {
        count(east, east_from, x, x - east_from, -1);
        east_from = x;
      }
      if ((westward & bit) != 0) {
        finish_west(x);
        west_from = x;
        west_sign = 1;
      }
      if ((lasts & bit) != 0) {
        count(east, east_from, x + 1, east_from - x, 1);
        finish_west(x);
      }
    }
  }
}

// The jumps of one row that lead toward the top or bottom edge, or along the row.
struct RowOfJumps {
  explicit RowOfJumps(int width)
      : open(width), east(width), west(width), ahead(width), ahead_east(width), ahead_west(width) {}

  JumpRow open, east, west, ahead, ahead_east, ahead_west;
};

// Fills in `row`'s jumps toward the neighbouring row `next`, whose own are known.
void JumpToward(RowOfJumps& row, RowOfJumps& next, int width) {
  const int16_t* open = *row.open;
  const int16_t* next_open = *next.open;
  const int16_t* next_ahead = *next.ahead;
  int16_t* __restrict ahead = *row.ahead;
  for (int x = 0; x < width; ++x) {
    const int16_t wall_ends = (next_open[x - 1] & ~open[x - 1]) | (next_open[x + 1] & ~open[x + 1]);
    ahead[x] = JumpVia(next_open[x], wall_ends, next_ahead[x]);
  }
  const auto slant = [&](int dx, int16_t* __restrict out, const int16_t* onward,
                         const int16_t* sideways) {
    for (int x = 0; x < width; ++x) {
      const int16_t finds = -((next_ahead[x + dx] > 0) | (sideways[x + dx] > 0));
      out[x] = JumpVia(next_open[x] & open[x + dx] & next_open[x + dx], finds, onward[x + dx]);
    }
  };
  slant(1, *row.ahead_east, *next.ahead_east, *next.east);
  slant(-1, *row.ahead_west, *next.ahead_west, *next.west);
}

// Calls use(y, row) for each row, starting at the edge that moves by `dy` lead to.
template <typename Use>
void SweepRows(const BitGrid& open, int dy, Use use) {
  RowOfJumps row(open.width());
  RowOfJumps next(open.width());
  for (int y = dy < 0 ? 0 : open.height() - 1; y >= 0 && y < open.height(); y -= dy) {
    ReadMasks(open, y, *row.open);
    JumpAlongRow(open, y, *row.east, *row.west);
    JumpToward(row, next, open.width());
    use(y, row);
    std::swap(row, next);
  }
}

// Writes four directions in a row, from `first` on.
void Interleave(const std::array<const int16_t*, 4>& rows, Direction first, int width,
                JumpTable::Jumps* out) {
  // The compiler vectorises the first loop only because its output has no gaps.
  std::array<int16_t, 4 * Map::kMaxSide> fours;
  for (int x = 0; x < width; ++x) {
    for (int i = 0; i < 4; ++i) fours[4 * x + i] = rows[i][x];
  }
  for (int x = 0; x < width; ++x) std::memcpy(&out[x][first], &fours[4 * x], 4 * sizeof(int16_t));
}

}  // namespace

// The entries of blocked cells mean nothing, and nothing reads them.
JumpTable::JumpTable(const BitGrid& open) : width_(open.width()), jumps_(open.area()) {
  SweepRows(open, -1, [&](int y, RowOfJumps& row) {
    Interleave({*row.west, *row.ahead_west, *row.ahead, *row.ahead_east}, kWest, width_,
               &jumps_[static_cast<size_t>(y) * width_]);
  });
  SweepRows(open, 1, [&](int y, RowOfJumps& row) {
    Interleave({*row.east, *row.ahead_east, *row.ahead, *row.ahead_west}, kEast, width_,
               &jumps_[static_cast<size_t>(y) * width_]);
  });
}

Box JumpTable::ReachOfLegs(Cell from, DirectionSet directions) const {
  std::array<int, 8> extent{};  // In the straight directions.
  for (const Direction straight : kStraights) {
    extent[straight] = (directions >> straight & 1) * std::abs(At(from)[straight]);
  }
  for (unsigned rest = directions & 0b1010'1010; rest != 0; rest &= rest - 1) {
    const auto diagonal = static_cast<Direction>(std::countr_zero(rest));
    const Direction left = Turned(diagonal, -1);
    const Direction right = Turned(diagonal, 1);
    int to_left = extent[left];
    int to_right = extent[right];
    const ptrdiff_t step = kSteps[diagonal].y * width_ + kSteps[diagonal].x;
    const Jumps* jumps = &At(from);
    for (int steps = 1; (*jumps)[diagonal] != 0; ++steps) {
      jumps += step;
      to_left = std::max(to_left, steps + std::abs((*jumps)[left]));
      to_right = std::max(to_right, steps + std::abs((*jumps)[right]));
    }
    extent[left] = to_left;
    extent[right] = to_right;
  }
  return {from - Cell{extent[kWest], extent[kNorth]}, from + Cell{extent[kEast], extent[kSouth]}};
}

}  // namespace wayfarer
