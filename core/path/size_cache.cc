#include "core/path/size_cache.h"

#include <algorithm>
#include <utility>

namespace wayfarer {

std::shared_ptr<const PathIndex> SizeCache::Find(uint64_t serial, int agent_size) {
  const std::lock_guard lock(mutex_);
  const auto found = std::ranges::find_if(entries_, [&](const Entry& entry) {
    return entry.serial == serial && entry.agent_size == agent_size;
  });
  if (found == entries_.end()) return nullptr;
  entries_.splice(entries_.begin(), entries_, found);
  return found->index;
}

std::shared_ptr<const PathIndex> SizeCache::Get(const Map& map, uint64_t serial, int agent_size) {
  constexpr size_t kMostEntries = 256;
  if (auto index = Find(serial, agent_size)) return index;
  const std::lock_guard build_lock(build_mutex_);
  if (auto index = Find(serial, agent_size)) return index;

  PathIndex index{.ground = std::make_shared<const Ground>(map, agent_size)};
  Workers this_thread;
  BuildContext context{.workers = this_thread, .max_bytes = max_bytes_ / 4};
  for (const IndexKind kind : IndexesFor(map, IndexKind::kJumps)) {
    if (auto fuller = WithIndex(map, index, kind, context); fuller.ok()) index = *std::move(fuller);
  }
  auto shared = std::make_shared<const PathIndex>(std::move(index));

  const std::lock_guard lock(mutex_);
  entries_.push_front({serial, agent_size, shared});
  bytes_ += shared->bytes();
  while (entries_.size() > 1 && (bytes_ > max_bytes_ || entries_.size() > kMostEntries)) {
    bytes_ -= entries_.back().index->bytes();
    entries_.pop_back();
  }
  return shared;
}

}  // namespace wayfarer
