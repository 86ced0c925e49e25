#pragma once

#include <chrono>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "server/catalog/index_builder.h"
#include "server/runtime/metrics.h"
#include "wayfarer/v1/map_service.pb.h"

namespace wayfarer::server {

// The named maps of a server. A write returns once its version answers queries with JPS+; the other
// indexes follow in the background. Any thread may call.
class MapCatalog {
 public:
  using Pinned = Shelf<MapVersion>::Pinned;

  struct Options {
    int build_threads = 1;
    size_t memory_bytes = size_t{1} << 30;  // For all maps, their indexes and the builds.
    size_t max_maps = 4096;
    IndexKind max_index = IndexKind::kLabels;
    // How long a map must go without an edit before its slow indexes are built again.
    std::chrono::milliseconds settle_time{250};
  };

  // Builds leave a core free while `traffic` is recent.
  explicit MapCatalog(const Options& options, const Traffic* traffic = nullptr);

  // As for Shelf. The stored maps answer with JPS+ when it returns.
  absl::Status Load(Store& store);
  Ledger& ledger() { return shelf_.ledger(); }

  absl::StatusOr<Pinned> Get(const std::string& name, Version least = 0) const {
    return shelf_.Get(name, least);
  }
  std::vector<Pinned> List() const { return shelf_.List(); }

  absl::StatusOr<Pinned> Put(const std::string& name, Map map,
                             std::optional<Version> expected = {});
  absl::StatusOr<Pinned> Edit(const std::string& name, absl::Span<const MapEdit> edits,
                              std::optional<Version> expected = {});
  absl::Status Delete(const std::string& name, std::optional<Version> expected = {});

  v1::MapInfo Describe(const MapVersion& map) const;
  void Report(MetricsPage& page) const;

  void WaitUntilIndexed() { builder_.WaitUntilIdle(); }

 private:
  // Makes a map ready to answer, if the memory budget has room for it.
  absl::StatusOr<MapVersion> Prepare(const std::string& name, Version version, Map map) const;
  absl::Status BuildJumps(MapVersion& map) const;
  // What is left of a share of the budget for the map of that name.
  size_t RoomBeside(const std::string& name, double share) const;
  absl::StatusOr<MapVersion> Restore(const std::string& name, const MapVersion* current,
                                     absl::Span<const Record> records) const;
  absl::StatusOr<Pinned> Write(const std::string& name, std::optional<Version> expected,
                               Shelf<MapVersion>::Make make, absl::string_view edit = {});

  const Options options_;
  const std::shared_ptr<SizeCache> other_sizes_;
  bool loading_ = false;
  Shelf<MapVersion> shelf_;
  IndexBuilder builder_;
};

}  // namespace wayfarer::server
