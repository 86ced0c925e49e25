#pragma once

#include <gtest/gtest.h>
#include <unistd.h>

#include <filesystem>

#include "core/grid/map_rows.h"
#include "server/catalog/map_catalog.h"
#include "tests/support/map_makers.h"

namespace wayfarer::server {

// What one server holds of a store.
struct Replica {
  explicit Replica(const std::string& location, size_t memory_bytes = size_t{1} << 30)
      : store(Store::Open(location)),
        maps({.memory_bytes = memory_bytes, .max_index = IndexKind::kCorners}),
        loaded(store.ok() ? maps.Load(**store) : store.status()) {}

  std::map<std::string, std::pair<Version, test::Rows>> Content() const {
    std::map<std::string, std::pair<Version, test::Rows>> content;
    for (const auto& map : maps.List()) {
      content[map->name] = {map->version, RowsOf(map->indexed.map().open())};
    }
    return content;
  }

  absl::StatusOr<std::unique_ptr<Store>> store;
  MapCatalog maps;
  absl::Status loaded;
};

class StoredMaps : public ::testing::Test {
 protected:
  StoredMaps() { std::filesystem::create_directory(folder_); }
  ~StoredMaps() override { std::filesystem::remove_all(folder_); }

  // The first value that it answers, if any.
  std::string Sql(const std::string& statement) const {
    const auto rows = OpenSqlite(file_).value()->Query(statement).value();
    return rows.empty() ? "" : rows[0][0];
  }

  const std::filesystem::path folder_ =
      std::filesystem::temp_directory_path() / ("wayfarer-store-" + std::to_string(getpid()));
  const std::string file_ = folder_ / "store";
};

inline MapEdit Blocking(Cell cell) { return {MapEdit::Kind::kBlock, Rect::At(cell)}; }

}  // namespace wayfarer::server
