#include "server/catalog/map_catalog.h"

#include <functional>
#include <utility>

#include "server/catalog/map_info.h"
#include "server/catalog/map_records.h"
#include "spdlog/spdlog.h"

namespace wayfarer::server {
namespace {

// Shares of the memory budget. Optional indexes stop short of it, so that maps always find room.
constexpr double kIndexShare = 0.75;
constexpr double kOtherSizesShare = 1.0 / 16;

// Finding a map's regions takes memory for each run of open cells in a row. The runs are counted
// only if the most that there could be would not fit in `room`.
size_t BytesToPrepare(const Map& map, size_t room) {
  const auto bytes_with = [&](size_t runs) {
    constexpr size_t kBytesOfARun = 12;
    return map.bytes() +
           (1 + map.spec().indexed_sizes.size()) * (map.open().bytes() + runs * kBytesOfARun);
  };
  if (const size_t most = bytes_with(map.open().area() / 2 + map.height()); most <= room) {
    return most;
  }
  size_t runs = 0;
  for (int y = 0; y < map.height(); ++y) {
    for (int x = 0; x < map.width(); ++x) {
      runs += map.open().Get({x, y}) && (x == 0 || !map.open().Get({x - 1, y})) ? 1 : 0;
    }
  }
  return bytes_with(runs);
}

}  // namespace

MapCatalog::MapCatalog(const Options& options, const Traffic* traffic)
    : options_(options),
      other_sizes_(std::make_shared<SizeCache>(options.memory_bytes * kOtherSizesShare)),
      shelf_("map", options.max_maps),
      builder_(shelf_, {options.build_threads,
                        static_cast<size_t>(options.memory_bytes * kIndexShare), traffic}) {}

// Maps come before jump tables, so that all that fitted before the restart fit again.
absl::Status MapCatalog::Load(Store& store) {
  loading_ = true;
  WAYFARER_TRY(shelf_.Load(
      store, {.encode = [](const MapVersion& map) { return EncodeMap(map.indexed.map()); },
              .decode = std::bind_front(&MapCatalog::Restore, this),
              .caught_up =
                  [this] {
                    if (!loading_) builder_.Update();
                  }}));
  loading_ = false;
  for (const Pinned& map : List()) {
    const auto with_jumps = std::make_shared<MapVersion>(*map);
    WAYFARER_TRY(BuildJumps(*with_jumps));
    shelf_.Refresh(with_jumps);
  }
  builder_.Update();
  return absl::OkStatus();
}

absl::StatusOr<MapVersion> MapCatalog::Restore(const std::string& name, const MapVersion* current,
                                               absl::Span<const Record> records) const {
  WAYFARER_ASSIGN(Map map, DecodeMap(current ? &current->indexed.map() : nullptr, records));
  WAYFARER_ASSIGN(MapVersion restored, Prepare(name, records.back().version, std::move(map)));
  if (current != nullptr) {
    restored.settled_at = std::chrono::steady_clock::now() + options_.settle_time;
  }
  return restored;
}

size_t MapCatalog::RoomBeside(const std::string& name, double share) const {
  size_t used = 0;
  for (const Pinned& other : List()) used += other->name == name ? 0 : other->indexed.bytes();
  return std::max(options_.memory_bytes * share - used, 0.0);
}

absl::StatusOr<MapVersion> MapCatalog::Prepare(const std::string& name, Version version,
                                               Map map) const {
  const size_t room = RoomBeside(name, 1 - kOtherSizesShare);
  const auto check_room = [&](size_t bytes) {
    if (bytes <= room) return absl::OkStatus();
    return absl::ResourceExhaustedError(absl::StrFormat(
        "the map needs %d bytes, and %d are left of the memory budget of %d; delete a map, or give "
        "the server more memory",
        bytes, room, options_.memory_bytes));
  };
  // What is loaded has fitted before, though perhaps in another order.
  if (!loading_) WAYFARER_TRY(check_room(BytesToPrepare(map, room)));
  MapVersion prepared{name, version, IndexedMap(std::move(map), other_sizes_)};
  WAYFARER_TRY(check_room(prepared.indexed.bytes()));
  for (const IndexKind kind : IndexesFor(prepared.indexed.map(), options_.max_index)) {
    for (size_t slot = 0; slot < prepared.indexed.indexes().size(); ++slot) {
      prepared.reports.push_back({kind, slot});
    }
  }
  if (!loading_) WAYFARER_TRY(BuildJumps(prepared));
  return prepared;
}

absl::Status MapCatalog::BuildJumps(MapVersion& map) const {
  Workers this_thread;
  while (map.NextIndex() != nullptr && map.NextIndex()->kind == IndexKind::kJumps) {
    BuildContext context{.workers = this_thread, .max_bytes = RoomBeside(map.name, kIndexShare)};
    context.Take(map.indexed.bytes());
    WAYFARER_TRY(map.BuildNextIndex(context));
  }
  return absl::OkStatus();
}

absl::StatusOr<MapCatalog::Pinned> MapCatalog::Write(const std::string& name,
                                                     std::optional<Version> expected,
                                                     Shelf<MapVersion>::Make make,
                                                     absl::string_view edit) {
  WAYFARER_ASSIGN(Pinned written, shelf_.Write(name, expected, make, edit));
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
  const auto make = [&](const MapVersion* current, Version version) -> absl::StatusOr<MapVersion> {
    if (current == nullptr) return shelf_.rules().NotFound(name);
    WAYFARER_ASSIGN(Map map, current->indexed.map().Edited(edits));
    WAYFARER_ASSIGN(MapVersion edited, Prepare(name, version, std::move(map)));
    edited.settled_at = std::chrono::steady_clock::now() + options_.settle_time;
    return edited;
  };
  return Write(name, expected, make, EncodeEdits(edits));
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

void MapCatalog::Report(MetricsPage& page) const {
  std::vector<v1::MapInfo> maps;
  for (const Pinned& map : List()) maps.push_back(Describe(*map));
  ReportMaps(maps, page);
  page.Gauge("wayfarer_map_memory_limit_bytes", "The budget for maps and their indexes.",
             options_.memory_bytes);
}

}  // namespace wayfarer::server
