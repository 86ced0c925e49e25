#pragma once

#include <gmock/gmock.h>

#include "absl/strings/str_join.h"
#include "clients/import/map_file.h"
#include "core/grid/map_bits.h"
#include "core/grid/map_rows.h"
#include "tests/harness/process.h"

namespace wayfarer::client {

using ::testing::AllOf;
using ::testing::HasSubstr;

class Importing : public ::testing::Test {
 protected:
  // The map's rows with / between them and a digit for each cost, or the error's message.
  std::string Import(const std::string& name, const std::string& content,
                     const ImportOptions& options = {}) {
    const absl::StatusOr<ImportedMap> imported = ImportMap(folder_.Write(name, content), options);
    if (!imported.ok()) return std::string{imported.status().message()};
    last_ = *imported;
    const v1::PackedCells& cells = last_.map.packed();
    std::vector<std::string> rows =
        RowsOf(*OpenFromBits(cells.width(), cells.height(), cells.blocked()));
    for (size_t i = 0; i < cells.terrain().size(); ++i) {
      const int cost = cells.terrain_costs(cells.terrain()[i]);
      if (cost != 1) rows[i / cells.width()][i % cells.width()] = '0' + cost;
    }
    return absl::StrJoin(rows, "/");
  }

  // Of the last map that was imported, as NAME=X,Y,W,H.
  std::string Doors() const {
    return absl::StrJoin(last_.map.doors(), " ", [](std::string* out, const v1::Door& door) {
      const v1::Rect& r = door.rect();
      *out += door.name() + "=" + absl::StrJoin({r.x(), r.y(), r.width(), r.height()}, ",");
    });
  }
  std::string World() const {
    return absl::StrJoin({last_.map.origin().x(), last_.map.origin().y(), last_.map.cell_size()},
                         " ");
  }

  test::ScratchFolder folder_;
  ImportedMap last_;
};

}  // namespace wayfarer::client
