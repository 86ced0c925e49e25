// The map and scenario formats of the Moving AI benchmarks.
#pragma once

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/types/span.h"
#include "clients/import/text_file.h"
#include "core/grid/geometry.h"

namespace wayfarer::client {

// The lines after Moving AI's header, if there is one. Fails if they are not of its size.
absl::StatusOr<absl::Span<const Line>> SkipMapHeader(absl::Span<const Line> lines);

// The rows of a text map, which may begin with Moving AI's header.
absl::StatusOr<std::vector<std::string>> ReadMapRows(const std::string& path);

struct ScenarioRow {
  Cell start;
  Cell goal;
  double length;  // Of a shortest path, as the file has it.
};

absl::StatusOr<std::vector<ScenarioRow>> ReadScenario(const std::string& path);
absl::StatusOr<std::vector<ScenarioRow>> ParseScenario(absl::string_view text);

}  // namespace wayfarer::client
