// Maps from the files of level editors: Tiled, LDtk, PNG, CSV, text and Moving AI.
#pragma once

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "clients/import/text_file.h"
#include "wayfarer/v1/map_service.pb.h"

namespace wayfarer::client {

// What the file's contents mean. The lists hold selectors, as selector.h describes them.
struct ImportOptions {
  std::string level;  // Of an LDtk project that has several.
  // If both are empty, convention must settle what is blocked.
  std::vector<std::string> blocked;
  std::vector<std::string> open;     // All other cells are blocked.
  std::vector<std::string> terrain;  // SELECTOR=COST. Later ones paint over earlier ones.
  std::string cost_property;         // A property of tiles or objects that holds their cost.
  std::vector<std::string> doors;
};

struct ImportedMap {
  v1::Map map;
  std::string report;  // Lines that tell each rule that was used, and how many cells it took.
};

// Never guesses: where neither the options nor a convention say what is blocked, the error lists
// what there is to choose from.
absl::StatusOr<ImportedMap> ImportMap(const std::string& path, const ImportOptions& options = {});

// The same for a file that is in memory. Only the extension of its `name` counts.
absl::StatusOr<ImportedMap> ImportMap(const std::string& name, absl::string_view bytes,
                                      ReadLinked read_linked, const ImportOptions& options);

}  // namespace wayfarer::client
