#include "core/path/indexed_map.h"

#include <utility>

namespace wayfarer {

IndexedMap::IndexedMap(Map map, std::shared_ptr<SizeCache> other_sizes)
    : map_(std::make_shared<const Map>(std::move(map))), other_sizes_(std::move(other_sizes)) {
  const auto add = [&](int size) {
    indexes_.push_back(std::make_shared<const PathIndex>(
        PathIndex{.ground = std::make_shared<const Ground>(*map_, size)}));
  };
  add(1);
  for (const int size : map_->spec().indexed_sizes) add(size);
  if (map_->diagonal() == DiagonalRule::kAlways) {
    MapSpec strict = map_->spec();
    strict.diagonal = DiagonalRule::kStrict;
    strict_map_ = std::make_shared<const Map>(*Map::Create(std::move(strict)));
  }
}

IndexedMap IndexedMap::Build(Map map, BuildContext& context, IndexKind most) {
  IndexedMap indexed(std::move(map));
  const size_t max_bytes = context.max_bytes;
  for (const IndexKind kind : IndexesFor(indexed.map(), most)) {
    for (size_t i = 0; i < indexed.indexes_.size(); ++i) {
      context.max_bytes = max_bytes;
      context.Take(indexed.bytes());
      auto fuller = WithIndex(indexed.map(), *indexed.indexes_[i], kind, context);
      if (fuller.ok()) indexed.Attach(i, *std::move(fuller));
    }
  }
  return indexed;
}

IndexedMap IndexedMap::Build(Map map, IndexKind most) {
  Workers this_thread;
  BuildContext context{this_thread};
  return Build(std::move(map), context, most);
}

size_t IndexedMap::bytes() const {
  size_t total = map_->bytes() + (strict_map_ ? strict_map_->bytes() : 0);
  for (const auto& index : indexes_) total += index->bytes();
  return total;
}

void IndexedMap::Attach(size_t i, PathIndex index) {
  indexes_[i] = std::make_shared<const PathIndex>(std::move(index));
}

const std::shared_ptr<const PathIndex>* IndexedMap::IndexOf(int agent_size) const {
  for (const auto& index : indexes_) {
    if (index->ground->agent_size() == agent_size) return &index;
  }
  return nullptr;
}

IndexedView IndexedMap::View(const ViewSpec& spec) const {
  if (const auto* index = IndexOf(spec.agent_size)) return {*map_, *index, spec};
  return {*map_, other_sizes_->Get(*map_, indexes_[0]->ground->serial(), spec.agent_size), spec};
}

IndexedView IndexedMap::ViewWithoutSqueezes(const ViewSpec& spec) const {
  if (!strict_map_) return View(spec);
  const uint64_t serial = ~indexes_[0]->ground->serial();  // No ground has this one.
  return {*strict_map_, other_sizes_->Get(*strict_map_, serial, spec.agent_size), spec};
}

}  // namespace wayfarer
