#include <png.h>

#include <array>
#include <bit>

#include "absl/cleanup/cleanup.h"
#include "clients/import/readers.h"
#include "core/status.h"

namespace wayfarer::client {
namespace {

using Rgba = std::array<uint8_t, 4>;

constexpr Code kBlackPixel = std::bit_cast<Code>(Rgba{0, 0, 0, 255});
constexpr Code kWhitePixel = std::bit_cast<Code>(Rgba{255, 255, 255, 255});

Meaning MeaningOfPixel(Code code) {
  if (code == kNothing) return {{"transparent"}};
  const auto [red, green, blue, alpha] = std::bit_cast<Rgba>(code);
  const std::string hex = absl::StrFormat("%02x%02x%02x", red, green, blue);
  const bool dark = 0.299 * red + 0.587 * green + 0.114 * blue < 127.5;
  Meaning meaning{{hex, "#" + hex, "opaque", dark ? "dark" : "light"}};
  if (code == kBlackPixel || code == kWhitePixel) {
    meaning.names.insert(meaning.names.begin(), dark ? "black" : "white");
  }
  return meaning;
}

}  // namespace

absl::StatusOr<Level> ReadPngLevel(absl::string_view bytes) {
  png_image image = {.version = PNG_IMAGE_VERSION};
  const absl::Cleanup free_image = [&] { png_image_free(&image); };
  const auto unreadable = [&] { return Invalid("is no readable PNG file: %s", image.message); };
  if (png_image_begin_read_from_memory(&image, bytes.data(), bytes.size()) == 0) {
    return unreadable();
  }
  WAYFARER_TRY(Map::CheckSize(image.width, image.height));
  Level level{.width = static_cast<int>(image.width),
              .height = static_cast<int>(image.height),
              .legend = MeaningOfPixel};
  Patch& patch = level.layers.emplace_back().patches.emplace_back();
  patch = {{0, 0, level.width, level.height}, std::vector<Code>(level.width * level.height)};
  image.format = PNG_FORMAT_RGBA;
  image.flags |= PNG_IMAGE_FLAG_16BIT_sRGB;  // Colours keep the numbers that an editor shows.
  if (png_image_finish_read(&image, nullptr, patch.codes.data(), 0, nullptr) == 0) {
    return unreadable();
  }
  for (Code& code : patch.codes) {
    code = std::bit_cast<Rgba>(code)[3] < 128 ? kNothing : code | kBlackPixel;
  }

  std::map<Code, int64_t> colours = CountCodes(level.layers[0], 4);
  const bool has_black = colours.erase(kBlackPixel) > 0;
  if (colours.erase(kWhitePixel) == 0 && has_black) colours.erase(kNothing);
  if (colours.empty()) level.blocked_by_convention = "value:black";
  return level;
}

}  // namespace wayfarer::client
