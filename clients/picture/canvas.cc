#include "clients/picture/canvas.h"

#include <png.h>

#include <array>

#include "absl/strings/str_cat.h"

namespace wayfarer::picture {

Colour DistinctColour(size_t number) {
  static constexpr std::array<Colour, 10> kPalette = {{{31, 110, 190},
                                                       {230, 120, 20},
                                                       {40, 150, 70},
                                                       {205, 45, 50},
                                                       {135, 90, 190},
                                                       {20, 160, 175},
                                                       {215, 90, 165},
                                                       {160, 150, 20},
                                                       {135, 85, 60},
                                                       {70, 75, 150}}};
  return kPalette[number % kPalette.size()];
}

Canvas::Canvas(const Box& view, int longer_side, Colour background) : origin_(view.low) {
  const Vec2 size = view.high - view.low;
  scale_ = longer_side / std::max(size.x, size.y);
  width_ = std::max(1, static_cast<int>(std::lround(size.x * scale_)));
  height_ = std::max(1, static_cast<int>(std::lround(size.y * scale_)));
  pixels_.assign(static_cast<size_t>(width_) * height_, background);
}

template <typename Cover>
void Canvas::Paint(const Box& box, Colour colour, const Cover& cover) {
  const Box all = {{0, 0}, {1.0 * width_, 1.0 * height_}};
  const Vec2 low = all.Nearest(box.low);
  const Vec2 high = all.Nearest(box.high);
  for (int y = static_cast<int>(low.y); y < high.y; ++y) {
    for (int x = static_cast<int>(low.x); x < high.x; ++x) {
      const double share = std::min<double>(cover(Vec2{x + 0.5, y + 0.5}), 1);
      if (share <= 0) continue;
      const auto blend = [share](uint8_t under, uint8_t over) {
        return static_cast<uint8_t>(std::lround(under + (over - under) * share));
      };
      Colour& pixel = pixels_[static_cast<size_t>(y) * width_ + x];
      pixel = {blend(pixel.red, colour.red), blend(pixel.green, colour.green),
               blend(pixel.blue, colour.blue)};
    }
  }
}

void Canvas::FillBox(const Box& box, Colour colour) {
  // Whole pixels, so that boxes side by side leave no seam; and one at least, so that none is lost.
  const auto rounded = [&](Vec2 point) {
    return Vec2{std::round(ToPixels(point).x), std::round(ToPixels(point).y)};
  };
  const Vec2 low = rounded(box.low);
  Paint(Box{low, rounded(box.high)}.Joined({low, low + Vec2{1, 1}}), colour,
        [](Vec2) { return 1; });
}

void Canvas::FillPolygon(absl::Span<const Vec2> corners, Colour colour) {
  std::vector<double> crossings;
  for (int y = 0; y < height_; ++y) {
    crossings.clear();
    for (size_t i = 0; i < corners.size(); ++i) {
      const Vec2 a = ToPixels(corners[i]);
      const Vec2 b = ToPixels(corners[(i + 1) % corners.size()]);
      if ((a.y <= y + 0.5) == (b.y <= y + 0.5)) continue;
      crossings.push_back(a.x + (b.x - a.x) * (y + 0.5 - a.y) / (b.y - a.y));
    }
    std::sort(crossings.begin(), crossings.end());
    for (size_t i = 0; i < crossings.size(); i += 2) {
      Paint({{std::round(crossings[i]), 1.0 * y}, {std::round(crossings[i + 1]), y + 1.0}}, colour,
            [](Vec2) { return 1; });
    }
  }
  for (size_t i = 0; i < corners.size(); ++i) {
    DrawLine(corners[i], corners[(i + 1) % corners.size()], 1.5, colour);
  }
}

void Canvas::Stroke(const avoid::Segment& segment, double radius, Colour colour) {
  Paint(Box::Around(segment.from, segment.to, radius + 1), colour,
        [&](Vec2 pixel) { return radius + 0.5 - std::sqrt(segment.SquaredDistance(pixel)); });
}

void Canvas::FillDisc(Vec2 centre, double radius, Colour colour) {
  Stroke({ToPixels(centre), ToPixels(centre)}, std::max(radius * scale_, 1.0), colour);
}

void Canvas::DrawLine(Vec2 from, Vec2 to, double width, Colour colour) {
  Stroke({ToPixels(from), ToPixels(to)}, width / 2, colour);
}

absl::Status Canvas::WritePng(const std::string& path) const {
  static_assert(sizeof(Colour) == 3);
  png_image image = {.version = PNG_IMAGE_VERSION,
                     .width = static_cast<png_uint_32>(width_),
                     .height = static_cast<png_uint_32>(height_),
                     .format = PNG_FORMAT_RGB};
  if (png_image_write_to_file(&image, path.c_str(), 0, pixels_.data(), 0, nullptr) != 0) {
    return absl::OkStatus();
  }
  return absl::UnknownError(absl::StrCat("cannot write ", path, ": ", image.message));
}

}  // namespace wayfarer::picture
