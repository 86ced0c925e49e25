// The rows of a map as PutMap takes them, one on each line.
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "core/grid/map_bits.h"
#include "core/grid/map_rows.h"
#include "core/status.h"
#include "tests/fuzz/target.h"
#include "tests/support/plain_model.h"

namespace wayfarer::fuzz {

std::vector<std::string> Seeds() { return {".", "#.1G\n29S@\nOTW.", Example("keep.txt")}; }

void Mutate(std::string& input, Dice& dice) { MutateText(input, dice); }

absl::Status Try(const std::string& input) {
  const std::vector<absl::string_view> rows = absl::StrSplit(absl::StripSuffix(input, "\n"), '\n');
  WAYFARER_ASSIGN(MapSpec spec, SpecFromRows(rows));
  const absl::StatusOr<Map> map = Map::Create(std::move(spec));
  Require(map.ok(), "rows that were read make no map");

  const test::PlainModel model({rows.begin(), rows.end()});
  const std::vector<std::string> written = RowsOf(map->open());
  for (int y = 0; y < model.height(); ++y) {
    for (int x = 0; x < model.width(); ++x) {
      Require((written[y][x] == '.') == model.Fits({x, y}), "a cell is misread");
      Require(map->terrain().FactorAt({x, y}) == model.FactorAt({x, y}), "a cost is misread");
    }
  }
  WAYFARER_ASSIGN(const BitGrid unpacked,
                  OpenFromBits(map->width(), map->height(), BlockedBits(map->open())));
  Require(unpacked == map->open(), "packing changes the map");
  return absl::OkStatus();
}

}  // namespace wayfarer::fuzz
