#include "server/catalog/map_catalog.h"

#include <utility>

#include "server/catalog/map_info.h"
#include "spdlog/spdlog.h"

namespace wayfarer::server {
namespace {

// Shares of the memory budget. Optional indexes stop short of it, so that maps always find room.
constexpr double kIndexShare = 0.75;
constexpr double kOtherSizesShare = 1.0 / 16;

}  // namespace

MapCatalog::MapCatalog(const Options& options)
    : options_(options),
      other_sizes_(std::make_shared<SizeCache>(options.memory_bytes * kOtherSizesShare)),
      shelf_("map", options.max_maps),
      builder_(shelf_,
               {options.build_threads, static_cast<size_t>(options.memory_bytes * kIndexShare)}) {}

absl::StatusOr<MapVersion> MapCatalog::Prepare(const std::string& name, Version version,
                                               Map map) const {
  MapVersion prepared{name, version, IndexedMap(std::move(map), other_sizes_)};
  size_t others = 0;
  for (const Pinned& other : List()) others += other->name == name ? 0 : other->indexed.bytes();
  const auto room_in = [&](double share) -> size_t {
    return std::max(options_.memory_bytes * share - others - prepared.indexed.bytes(), 0.0);
  };
  if (room_in(1 - kOtherSizesShare) == 0) {
    return absl::ResourceExhaustedError(absl::StrFormat(
        "the map needs %d bytes, and other maps take %d of the memory budget of %d; delete one, or "
        "give the server more memory",
        prepared.indexed.bytes(), others, options_.memory_bytes));
  }
  for (const IndexKind kind : IndexesFor(prepared.indexed.map(), options_.max_index)) {
    for (size_t slot = 0; slot < prepared.indexed.indexes().size(); ++slot) {
      prepared.reports.push_back({kind, slot});
    }
  }
  Workers this_thread;
  while (prepared.NextIndex() != nullptr && prepared.NextIndex()->kind == IndexKind::kJumps) {
    BuildContext context{.workers = this_thread, .max_bytes = room_in(kIndexShare)};
    WAYFARER_TRY(prepared.BuildNextIndex(context));
  }
  return prepared;
}

absl::StatusOr<MapCatalog::Pinned> MapCatalog::Write(const std::string& name,
                                                     std::optional<Version> expected,
                                                     Shelf<MapVersion>::Make make) {
  WAYFARER_ASSIGN(Pinned written, shelf_.Write(name, expected, make));
  builder_.Update();
  return written;
}

absl::StatusOr<MapCatalog::Pinned> MapCatalog::Put(const std::string& name, Map map,
                                                   std::optional<Version> expected) {
  WAYFARER_ASSIGN(Pinned written, Write(name, expected, [&](const MapVersion*, Version version) {
                    return Prepare(name, version, std::move(map));
                  }));
  spdlog::info("map {} is at version {}: {} x {}", name, written->version,
               written->indexed.map().width(), written->indexed.map().height());
  return written;
}

absl::StatusOr<MapCatalog::Pinned> MapCatalog::Edit(const std::string& name,
                                                    absl::Span<const MapEdit> edits,
                                                    std::optional<Version> expected) {
  return Write(name, expected,
               [&](const MapVersion* current, Version version) -> absl::StatusOr<MapVersion> {
                 if (current == nullptr) return shelf_.rules().NotFound(name);
                 WAYFARER_ASSIGN(Map map, current->indexed.map().Edited(edits));
                 WAYFARER_ASSIGN(MapVersion edited, Prepare(name, version, std::move(map)));
                 edited.settled_at = std::chrono::steady_clock::now() + options_.settle_time;
                 return edited;
               });
}

absl::Status MapCatalog::Delete(const std::string& name, std::optional<Version> expected) {
  WAYFARER_TRY(shelf_.Delete(name, expected));
  builder_.Update();
  spdlog::info("map {} is deleted", name);
  return absl::OkStatus();
}

v1::MapInfo MapCatalog::Describe(const MapVersion& map) const {
  return MapInfoOf(map, builder_.ReportsOf(map), options_.max_index);
}

}  // namespace wayfarer::server
