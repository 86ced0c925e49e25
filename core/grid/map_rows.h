// Maps as rows of text.
#pragma once

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "core/grid/map.h"

namespace wayfarer {

// Reads one character a cell into the spec's `open` and `terrain`: `.` is open, `#` is blocked and
// a digit from 1 to 9 is open at that cost. Moving AI's letters are known too: G and S are open,
// and @, O, T and W are blocked.
absl::StatusOr<MapSpec> SpecFromRows(absl::Span<const absl::string_view> rows);

// Rows of `.` and `#`.
std::vector<std::string> RowsOf(const BitGrid& open);

}  // namespace wayfarer
