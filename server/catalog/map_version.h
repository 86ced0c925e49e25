#pragma once

#include <chrono>
#include <string>
#include <vector>

#include "core/path/indexed_map.h"
#include "server/catalog/shelf.h"

namespace wayfarer::server {

enum class IndexState : uint8_t { kPending, kBuilding, kReady, kSkipped };

struct IndexReport {
  IndexKind kind;
  size_t slot;  // In IndexedMap::indexes().
  IndexState state = IndexState::kPending;
  double progress = 0;
  std::string note;
};

// One version of a named map, with the indexes that were ready when it was pinned.
struct MapVersion {
  // The first index that is still to be built, or null.
  const IndexReport* NextIndex() const;

  // Builds NextIndex(), or notes why it cannot be built. Fails only if the build is cancelled.
  absl::Status BuildNextIndex(BuildContext& context);

  std::string name;
  Version version = 0;
  IndexedMap indexed;
  std::vector<IndexReport> reports;  // In the order of building.
  // Slow indexes wait until then, since more edits are likely to follow one.
  std::chrono::steady_clock::time_point settled_at;
};

}  // namespace wayfarer::server
