// Maps as packed bits: cell (x, y) is bit n % 8 of byte n / 8, where n = y * width + x, and a set
// bit is a blocked cell.
#pragma once

#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "core/grid/bit_grid.h"

namespace wayfarer {

absl::StatusOr<BitGrid> OpenFromBits(int width, int height, absl::string_view blocked);

std::string BlockedBits(const BitGrid& open);

}  // namespace wayfarer
