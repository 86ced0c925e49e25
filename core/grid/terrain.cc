#include "core/grid/terrain.h"

#include <algorithm>
#include <array>
#include <utility>

#include "absl/strings/str_format.h"
#include "core/status.h"

namespace wayfarer {
namespace {

absl::Status TooManyKinds() {
  return Invalid("a map has at most %d different terrain costs", Terrain::kMaxKinds);
}

}  // namespace

absl::Status Terrain::CheckFactor(double factor) {
  if (factor >= kMinFactor && factor <= kMaxFactor) return absl::OkStatus();
  return Invalid("terrain cost %g is not between %g and %g", factor, kMinFactor, kMaxFactor);
}

absl::StatusOr<Terrain> Terrain::FromKinds(int width, int height, std::vector<uint8_t> kinds,
                                           std::vector<double> factors) {
  if (kinds.size() != static_cast<size_t>(width) * height) {
    return Invalid("terrain is given for %d cells, but the map has %d x %d", kinds.size(), width,
                   height);
  }
  if (factors.size() > kMaxKinds) return TooManyKinds();
  for (const double factor : factors) {
    WAYFARER_TRY(CheckFactor(factor));
  }
  if (const size_t highest = *std::ranges::max_element(kinds); highest >= factors.size()) {
    return Invalid("a cell has terrain kind %d, but only %d costs are given", highest,
                   factors.size());
  }
  Terrain terrain(width, height);
  terrain.kinds_ = std::move(kinds);
  terrain.factors_ = std::move(factors);
  terrain.Compact();
  return terrain;
}

absl::Status Terrain::Paint(const Rect& rect, double factor) {
  WAYFARER_TRY(CheckFactor(factor));
  if (uniform() && factor == 1) return absl::OkStatus();
  const size_t kind = std::ranges::find(factors_, factor) - factors_.begin();
  if (kind == kMaxKinds) return TooManyKinds();
  if (kind == factors_.size()) factors_.push_back(factor);
  kinds_.resize(static_cast<size_t>(width_) * height_);
  for (int y = rect.top; y < rect.bottom; ++y) {
    std::fill_n(&kinds_[static_cast<size_t>(y) * width_ + rect.left], rect.width(), kind);
  }
  return absl::OkStatus();
}

void Terrain::Compact() {
  if (uniform()) return;
  std::array<bool, kMaxKinds> used{};
  for (const uint8_t kind : kinds_) used[kind] = true;
  std::array<uint8_t, kMaxKinds> renamed{};
  std::vector<double> kept;
  for (size_t kind = 0; kind < factors_.size(); ++kind) {
    if (!used[kind]) continue;
    renamed[kind] = std::ranges::find(kept, factors_[kind]) - kept.begin();
    if (renamed[kind] == kept.size()) kept.push_back(factors_[kind]);
  }
  if (kept == std::vector<double>{1}) {
    kinds_ = std::vector<uint8_t>();
  } else if (kept != factors_) {
    for (uint8_t& kind : kinds_) kind = renamed[kind];
  }
  factors_ = std::move(kept);
}

}  // namespace wayfarer
