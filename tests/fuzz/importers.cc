// The files that the CLI reads. An input is a file's extension, then options, one on each line; a
// bar; the file; and after another bar, what any file that it names holds.
#include <png.h>

#include <cmath>
#include <set>

#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "clients/import/map_file.h"
#include "clients/import/moving_ai.h"
#include "clients/import/planning_files.h"
#include "core/grid/map.h"
#include "core/grid/map_bits.h"
#include "core/status.h"
#include "tests/fuzz/target.h"
#include "wayfarer/v1/planner_service.pb.h"

namespace wayfarer::fuzz {
namespace {

client::ImportOptions OptionsOf(const std::vector<absl::string_view>& lines) {
  client::ImportOptions options;
  for (absl::string_view line : lines) {
    const auto is = [&](const char* option) { return absl::ConsumePrefix(&line, option); };
    if (is("level ")) options.level = std::string(line);
    if (is("blocked ")) options.blocked.emplace_back(line);
    if (is("open ")) options.open.emplace_back(line);
    if (is("terrain ")) options.terrain.emplace_back(line);
    if (is("cost ")) options.cost_property = std::string(line);
    if (is("doors ")) options.doors.emplace_back(line);
  }
  return options;
}

// Checksums stop nearly every change to a PNG file, so these bytes become its pixels instead.
std::string PictureOf(const std::string& rgba) {
  constexpr uint32_t kWidth = 2;
  png_image image = {.version = PNG_IMAGE_VERSION,
                     .width = kWidth,
                     .height = static_cast<uint32_t>(rgba.size() / 4 / kWidth),
                     .format = PNG_FORMAT_RGBA};
  std::string file(2 * rgba.size() + 1000, 0);
  png_alloc_size_t size = file.size();
  png_image_write_to_memory(&image, file.data(), &size, 0, rgba.data(), 0, nullptr);
  return file.substr(0, size);
}

void CheckImported(const v1::Map& map) {
  const v1::PackedCells& cells = map.packed();
  Require(OpenFromBits(cells.width(), cells.height(), cells.blocked()).ok(), "bad cells");
  if (!cells.terrain().empty()) {
    Require(Terrain::FromKinds(cells.width(), cells.height(),
                               {cells.terrain().begin(), cells.terrain().end()},
                               {cells.terrain_costs().begin(), cells.terrain_costs().end()})
                .ok(),
            "bad terrain");
  }
  Require(std::isfinite(map.origin().x() + map.origin().y() + map.cell_size()), "bad world");
  std::set<std::string> names = {""};
  for (const v1::Door& door : map.doors()) {
    const v1::Rect& given = door.rect();
    const Rect rect = Rect::At({given.x(), given.y()}, given.width(), given.height());
    Require(!rect.empty() && rect.ClippedTo({0, 0, cells.width(), cells.height()}) == rect,
            "a door is not inside the map");
    Require(names.insert(door.name()).second, "a door has no name of its own");
  }
}

template <typename Message>
absl::Status TryPlanningFile(const std::string& bytes) {
  Message message;
  return client::ParsePlanningFile(bytes, message).status();
}

}  // namespace

void Mutate(std::string& input, Dice& dice) { MutateText(input, dice); }

absl::Status Try(const std::string& input) {
  std::vector<std::string> parts = absl::StrSplit(input, absl::MaxSplits('|', 2));
  parts.resize(3);
  const std::vector<absl::string_view> head = absl::StrSplit(parts[0], '\n');
  const std::string extension(head[0]);
  const std::string bytes = extension == "rgba" ? PictureOf(parts[1]) : parts[1];
  if (extension == "domain") return TryPlanningFile<v1::Domain>(bytes);
  if (extension == "plans") return TryPlanningFile<v1::BatchFindPlansRequest>(bytes);
  if (extension == "scen") {
    WAYFARER_ASSIGN(const auto rows, client::ParseScenario(bytes));
    for (const client::ScenarioRow& row : rows) Require(std::isfinite(row.length), "bad length");
    return absl::OkStatus();
  }
  const auto read_linked = [&](const std::string&) -> absl::StatusOr<std::string> {
    if (parts[2].empty()) return absl::NotFoundError("there is no such file");
    return parts[2];
  };
  WAYFARER_ASSIGN(const client::ImportedMap imported,
                  client::ImportMap("map." + extension, bytes, read_linked, OptionsOf(head)));
  CheckImported(imported.map);
  return absl::OkStatus();
}

}  // namespace wayfarer::fuzz
