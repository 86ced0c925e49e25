#pragma once

#include <memory>
#include <vector>

#include "absl/types/span.h"
#include "core/grid/map_view.h"
#include "core/path/path_index.h"
#include "core/path/size_cache.h"

namespace wayfarer {

// A view of a map, with the indexes for its agent size. The IndexedMap that made it must outlive
// it. Immutable, so any thread may read it.
class IndexedView : public MapView {
 public:
  IndexedView(const Map& map, std::shared_ptr<const PathIndex> index, const ViewSpec& spec)
      : MapView(map, index->ground->open(), spec), index_(std::move(index)) {}

  const PathIndex& index() const { return *index_; }
  const Ground& ground() const { return *index_->ground; }

 private:
  std::shared_ptr<const PathIndex> index_;
};

// A map and the indexes that have been built for it. Copies are cheap, and share all of that.
class IndexedMap {
 public:
  // Answers at once, but has no index yet.
  explicit IndexedMap(Map map,
                      std::shared_ptr<SizeCache> other_sizes = std::make_shared<SizeCache>());

  // Builds every index that suits the map and the context's limits, up to `most`.
  static IndexedMap Build(Map map, BuildContext& context, IndexKind most = IndexKind::kLabels);
  static IndexedMap Build(Map map, IndexKind most = IndexKind::kLabels);

  const Map& map() const { return *map_; }
  size_t bytes() const;

  // One for size 1, and one for each size that the map names.
  absl::Span<const std::shared_ptr<const PathIndex>> indexes() const { return indexes_; }
  // Replaces indexes()[i] by a fuller one.
  void Attach(size_t i, PathIndex index);

  // If not, View() may take some milliseconds to prepare that size.
  bool Indexes(int agent_size) const { return IndexOf(agent_size) != nullptr; }

  IndexedView View(const ViewSpec& spec = {}) const;

  // The same, but its paths never squeeze between two walls that meet at a corner: a map with the
  // diagonal rule kAlways is seen with kStrict, and prepared like a size that is not indexed.
  IndexedView ViewWithoutSqueezes(const ViewSpec& spec) const;

 private:
  const std::shared_ptr<const PathIndex>* IndexOf(int agent_size) const;

  std::shared_ptr<const Map> map_;
  std::shared_ptr<const Map> strict_map_;  // Null unless the map's rule is kAlways.
  std::vector<std::shared_ptr<const PathIndex>> indexes_;
  std::shared_ptr<SizeCache> other_sizes_;
};

}  // namespace wayfarer
