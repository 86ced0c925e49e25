#pragma once

#include <cstdint>
#include <list>
#include <memory>
#include <mutex>

#include "core/path/path_index.h"

namespace wayfarer {

// Quick indexes for the agent sizes that maps did not name, made on first use. Any number of maps
// and threads may share one; it keeps the most recently used that fit its memory.
class SizeCache {
 public:
  explicit SizeCache(size_t max_bytes = size_t{256} << 20) : max_bytes_(max_bytes) {}

  // `serial` tells this map from all others.
  std::shared_ptr<const PathIndex> Get(const Map& map, uint64_t serial, int agent_size);

 private:
  struct Entry {
    uint64_t serial;
    int agent_size;
    std::shared_ptr<const PathIndex> index;
  };

  std::shared_ptr<const PathIndex> Find(uint64_t serial, int agent_size);

  const size_t max_bytes_;
  std::mutex build_mutex_;  // One build at a time bounds their memory, and spares duplicates.
  std::mutex mutex_;
  std::list<Entry> entries_;  // Most recent first.
  size_t bytes_ = 0;
};

}  // namespace wayfarer
