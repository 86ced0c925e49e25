// Cells, rectangles and the eight directions. x grows to the right and y downward.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <ostream>

namespace wayfarer {

struct Cell {
  int32_t x = 0;
  int32_t y = 0;

  friend constexpr bool operator==(Cell, Cell) = default;
  friend constexpr Cell operator+(Cell a, Cell b) { return {a.x + b.x, a.y + b.y}; }
  friend constexpr Cell operator-(Cell a, Cell b) { return {a.x - b.x, a.y - b.y}; }
  friend constexpr Cell operator*(Cell a, int times) { return {a.x * times, a.y * times}; }
  friend std::ostream& operator<<(std::ostream& out, Cell cell) {
    return out << '(' << cell.x << ", " << cell.y << ')';
  }
};

constexpr int Sign(int value) { return (value > 0) - (value < 0); }
constexpr Cell Sign(Cell offset) { return {Sign(offset.x), Sign(offset.y)}; }

constexpr int64_t SquaredDistance(Cell a, Cell b) {
  const int64_t dx = int64_t{a.x} - b.x;
  const int64_t dy = int64_t{a.y} - b.y;
  return dx * dx + dy * dy;
}

// The cells with left <= x < right and top <= y < bottom.
struct Rect {
  int32_t left = 0;
  int32_t top = 0;
  int32_t right = 0;
  int32_t bottom = 0;

  static constexpr Rect At(Cell corner, int width = 1, int height = 1) {
    return {corner.x, corner.y, corner.x + width, corner.y + height};
  }
  static constexpr Rect Spanning(Cell a, Cell b) {
    return {std::min(a.x, b.x), std::min(a.y, b.y), std::max(a.x, b.x) + 1, std::max(a.y, b.y) + 1};
  }

  constexpr int width() const { return right - left; }
  constexpr int height() const { return bottom - top; }
  constexpr int64_t area() const { return int64_t{width()} * height(); }
  constexpr bool empty() const { return left >= right || top >= bottom; }
  constexpr bool Contains(Cell cell) const {
    return (cell.x >= left) & (cell.x < right) & (cell.y >= top) & (cell.y < bottom);
  }
  constexpr bool Overlaps(const Rect& other) const {
    return (left < other.right) & (other.left < right) & (top < other.bottom) &
           (other.top < bottom);
  }
  constexpr Rect ClippedTo(const Rect& other) const {
    return {std::max(left, other.left), std::max(top, other.top), std::min(right, other.right),
            std::min(bottom, other.bottom)};
  }
  constexpr Rect Grown(int margin) const {
    return {left - margin, top - margin, right + margin, bottom + margin};
  }

  friend constexpr bool operator==(const Rect&, const Rect&) = default;
};

// Clockwise, so that odd directions are diagonal and lie between their two straight parts.
enum Direction : uint8_t {
  kEast,
  kSouthEast,
  kSouth,
  kSouthWest,
  kWest,
  kNorthWest,
  kNorth,
  kNorthEast
};

inline constexpr std::array<Direction, 8> kDirections = {kEast, kSouthEast, kSouth, kSouthWest,
                                                         kWest, kNorthWest, kNorth, kNorthEast};
inline constexpr std::array<Direction, 4> kStraights = {kEast, kSouth, kWest, kNorth};
inline constexpr std::array<Direction, 4> kDiagonals = {kSouthEast, kSouthWest, kNorthWest,
                                                        kNorthEast};
inline constexpr std::array<Cell, 8> kSteps = {
    {{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}}};

// Bit d stands for Direction d.
using DirectionSet = uint8_t;
inline constexpr DirectionSet kEveryDirection = 0xFF;
constexpr DirectionSet Only(Direction direction) { return 1U << direction; }

constexpr bool IsDiagonal(Direction direction) { return (direction & 1) != 0; }

// Turns clockwise by eighths of a circle.
constexpr Direction Turned(Direction direction, int eighths) {
  return static_cast<Direction>((direction + eighths) & 7);
}

// The direction whose step has the signs of `offset`; east for no offset.
inline Direction DirectionOf(Cell offset) {
  static constexpr std::array<Direction, 9> kBySigns = {
      kNorthWest, kNorth, kNorthEast, kWest, kEast, kEast, kSouthWest, kSouth, kSouthEast};
  return kBySigns[Sign(offset.y) * 3 + Sign(offset.x) + 4];
}

}  // namespace wayfarer
