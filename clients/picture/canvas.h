#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "absl/types/span.h"
#include "core/avoid/vec2.h"

namespace wayfarer::picture {

using avoid::Box;
using avoid::Vec2;

struct Colour {
  uint8_t red = 0;
  uint8_t green = 0;
  uint8_t blue = 0;

  friend bool operator==(Colour, Colour) = default;
};

// Colours that are easy to tell from those of nearby numbers.
Colour DistinctColour(size_t number);

// A picture of a part of the plane, with y downward. Places and radii are in the plane's units and
// line widths in pixels. What falls outside is cut off.
class Canvas {
 public:
  // Shows `view`, which has some width and height, with `longer_side` pixels along its longer side.
  Canvas(const Box& view, int longer_side, Colour background);

  int width() const { return width_; }
  int height() const { return height_; }
  Colour At(int x, int y) const { return pixels_[static_cast<size_t>(y) * width_ + x]; }

  void FillBox(const Box& box, Colour colour);
  void FillPolygon(absl::Span<const Vec2> corners, Colour colour);
  void FillDisc(Vec2 centre, double radius, Colour colour);
  void DrawLine(Vec2 from, Vec2 to, double width, Colour colour);

  absl::Status WritePng(const std::string& path) const;

 private:
  Vec2 ToPixels(Vec2 point) const { return (point - origin_) * scale_; }

  // Blends in `colour` at each pixel that touches `box`, by the share cover(pixel's centre).
  template <typename Cover>
  void Paint(const Box& box, Colour colour, const Cover& cover);

  // In pixels: all within `radius` of `segment`.
  void Stroke(const avoid::Segment& segment, double radius, Colour colour);

  Vec2 origin_;
  double scale_;
  int width_;
  int height_;
  std::vector<Colour> pixels_;
};

}  // namespace wayfarer::picture
