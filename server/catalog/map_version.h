#pragma once

#include <chrono>
#include <optional>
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
  std::optional<size_t> too_few_bytes;  // What its build was allowed, if it was skipped for that.
};

// One version of a named map, with the indexes that were ready when it was pinned.
struct MapVersion {
  // The first index that is still to be built, or null.
  const IndexReport* NextIndex() const;

  // Builds NextIndex(), or notes why it cannot be built. Fails only if the build is cancelled.
  absl::Status BuildNextIndex(BuildContext& context);

  // This version with those indexes pending again that would be faster than what serves, and that
  // lacked memory when there was much less than `bytes`. Nothing if there are none.
  std::optional<MapVersion> RetriedWith(size_t bytes) const;

  std::string name;
  Version version = 0;
  IndexedMap indexed;
  std::vector<IndexReport> reports;  // In the order of building.
  // Slow indexes wait until then, since more edits are likely to follow one.
  std::chrono::steady_clock::time_point settled_at;
};

}  // namespace wayfarer::server
