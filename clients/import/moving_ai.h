// The map and scenario formats of the Moving AI benchmarks.
#pragma once

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "core/grid/geometry.h"

namespace wayfarer::client {

// The rows of a text map, which may begin with Moving AI's header.
absl::StatusOr<std::vector<std::string>> ReadMapRows(const std::string& path);

struct ScenarioRow {
  Cell start;
  Cell goal;
  double length;  // Of a shortest path, as the file has it.
};

absl::StatusOr<std::vector<ScenarioRow>> ReadScenario(const std::string& path);

}  // namespace wayfarer::client
