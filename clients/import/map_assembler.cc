#include "clients/import/map_assembler.h"

#include <set>

#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "clients/import/selector.h"
#include "clients/import/shapes.h"
#include "core/grid/map_bits.h"
#include "core/status.h"

namespace wayfarer::client {
namespace {

// Who chose a selector. Only a user's is suspect if it picks nothing.
enum class Chooser : uint8_t { kUser, kConvention };

absl::Status TooManyCosts() {
  return Invalid("there are more than the limit of %d different costs", Terrain::kMaxKinds);
}

class MapAssembler {
 public:
  explicit MapAssembler(const Level& level)
      : level_(level), open_(level.width, level.height), packed_(*out_.map.mutable_packed()) {}

  absl::Status AddWalls(const ImportOptions& options) {
    if (options.open.empty()) open_.Fill(open_.bounds(), true);
    for (const std::string& selector : options.open) {
      WAYFARER_ASSIGN(const BitGrid cells, Cells("open", selector, Chooser::kUser));
      cells.ForEachSet([&](Cell cell) { open_.Set(cell); });
    }
    for (const std::string& selector : options.blocked) {
      WAYFARER_TRY(Block(selector, Chooser::kUser));
    }
    if (!options.open.empty() || !options.blocked.empty()) return absl::OkStatus();
    if (level_.blocked_by_convention) {
      return Block(*level_.blocked_by_convention, Chooser::kConvention);
    }
    return Invalid(
        "no convention settles what is blocked. Pick it with --blocked SELECTOR, or the floor with "
        "--open SELECTOR; either may be repeated. The file has:\n%s",
        Inventory(level_));
  }

  absl::Status AddTerrain(const ImportOptions& options) {
    for (const auto& [selector, cost] : level_.costs_by_convention) {
      WAYFARER_TRY(Paint(selector, cost, Chooser::kConvention));
    }
    if (!options.cost_property.empty()) WAYFARER_TRY(PaintProperty(options.cost_property));
    for (const std::string& rule : options.terrain) {
      const size_t equals = rule.rfind('=');
      double cost = 0;
      if (equals == std::string::npos || !absl::SimpleAtod(rule.substr(equals + 1), &cost)) {
        return Invalid("%s is no terrain; write SELECTOR=COST", Quoted(rule));
      }
      WAYFARER_TRY(Paint(rule.substr(0, equals), cost, Chooser::kUser));
    }
    return absl::OkStatus();
  }

  absl::Status AddDoors(const std::string& selector) {
    WAYFARER_ASSIGN(const Selector::Selection selection, Select(selector, Chooser::kUser));
    const int before = out_.map.doors_size();
    for (const Rect& rect : RectanglesOf(selection.tiles, Map::kMaxDoors + 1)) {
      WAYFARER_TRY(AddDoor("", rect));
    }
    for (const Shape* shape : selection.shapes) {
      Rect box;
      ForEachRun(*shape, open_.bounds(), [&](const Rect& run) { box = BoxAround(box, run); });
      if (box.empty()) return Invalid("the door %s lies outside the map", Quoted(shape->name));
      WAYFARER_TRY(AddDoor(shape->name, box));
    }
    absl::StrAppend(&out_.report, "doors: ", selector, ", ", out_.map.doors_size() - before, ":");
    constexpr int kMostNamed = 12;
    for (int i = before; i < std::min(out_.map.doors_size(), before + kMostNamed); ++i) {
      absl::StrAppend(&out_.report, " ", absl::Utf8SafeCHexEscape(out_.map.doors(i).name()));
    }
    out_.report += out_.map.doors_size() > before + kMostNamed ? " ...\n" : "\n";
    return absl::OkStatus();
  }

  ImportedMap Finish() && {
    packed_.set_width(level_.width);
    packed_.set_height(level_.height);
    packed_.set_blocked(BlockedBits(open_));
    if (const auto [origin, size] = level_.transform; origin != Position() || size != 1) {
      out_.map.mutable_origin()->set_x(origin.x);
      out_.map.mutable_origin()->set_y(origin.y);
      out_.map.set_cell_size(size);
      absl::StrAppend(&out_.report, "world: the file has origin ", origin.x, ",", origin.y,
                      " and cell size ", size, "\n");
    }
    for (const std::string& note : level_.notes) {
      absl::StrAppend(&out_.report, "note: ", note, "\n");
    }
    return std::move(out_);
  }

 private:
  absl::StatusOr<Selector::Selection> Select(const std::string& text, Chooser chooser) const {
    WAYFARER_ASSIGN(const Selector selector, Selector::Parse(text));
    WAYFARER_ASSIGN(Selector::Selection selection, selector.Select(level_));
    if (chooser == Chooser::kUser && !selector.takes_all() && selection.shapes.empty() &&
        selection.tiles.Count() == 0) {
      return Invalid("%s picks nothing. The file has:\n%s", Quoted(text), Inventory(level_));
    }
    return selection;
  }

  // Reports them as being picked for `role`.
  absl::StatusOr<BitGrid> Cells(absl::string_view role, const std::string& selector,
                                Chooser chooser) {
    WAYFARER_ASSIGN(Selector::Selection selection, Select(selector, chooser));
    for (const Shape* shape : selection.shapes) {
      ForEachRun(*shape, open_.bounds(), [&](const Rect& run) { selection.tiles.Fill(run, true); });
    }
    const size_t count = selection.tiles.Count();
    absl::StrAppend(&out_.report, role, ": ", absl::Utf8SafeCHexEscape(selector),
                    chooser == Chooser::kConvention ? " by convention, " : ", ", count,
                    count == 1 ? " cell\n" : " cells\n");
    return std::move(selection.tiles);
  }

  absl::Status Block(const std::string& selector, Chooser chooser) {
    WAYFARER_ASSIGN(const BitGrid cells, Cells("blocked", selector, chooser));
    for (int y = 0; y < open_.height(); ++y) {
      for (int word = 0; word < open_.words_per_row(); ++word) {
        open_.Row(y)[word] &= ~cells.Row(y)[word];
      }
    }
    return absl::OkStatus();
  }

  absl::Status Paint(const std::string& selector, double cost, Chooser chooser) {
    WAYFARER_TRY(Within(Quoted(selector), Terrain::CheckFactor(cost)));
    WAYFARER_ASSIGN(const BitGrid cells, Cells(absl::StrCat("cost ", cost), selector, chooser));
    auto& costs = *packed_.mutable_terrain_costs();
    std::string& terrain = *packed_.mutable_terrain();
    if (costs.empty()) costs.Add(1);
    terrain.resize(open_.area());
    const int kind = std::ranges::find(costs, cost) - costs.begin();
    if (kind == Terrain::kMaxKinds) return TooManyCosts();
    if (kind == costs.size()) costs.Add(cost);
    cells.ForEachSet([&](Cell cell) { terrain[cell.y * level_.width + cell.x] = kind; });
    return absl::OkStatus();
  }

  // Where layers disagree, the highest cost holds.
  absl::Status PaintProperty(const std::string& property) {
    WAYFARER_TRY(Select("property:" + property, Chooser::kUser).status());
    std::set<std::string> values;
    const auto note = [&](const Properties& properties) {
      for (const auto& [name, value] : properties) {
        if (absl::EqualsIgnoreCase(name, property)) values.insert(value);
      }
    };
    std::map<Code, int64_t> codes;
    for (const Layer& layer : level_.layers) {
      codes.merge(CountCodes(layer, SIZE_MAX));
      for (const Shape& shape : layer.shapes) note(shape.properties);
    }
    for (const auto& [code, count] : codes) note(level_.legend(code).properties);
    if (values.size() > Terrain::kMaxKinds) return TooManyCosts();
    std::multimap<double, std::string> selectors;
    for (const std::string& value : values) {
      double cost = 0;
      if (!absl::SimpleAtod(value, &cost) || !(cost > 0)) {
        return Invalid("the property %s is %s, which is no cost", Quoted(property), Quoted(value));
      }
      selectors.emplace(cost, absl::StrCat("property:", property, "=", value));
    }
    for (const auto& [cost, selector] : selectors) {
      WAYFARER_TRY(Paint(selector, cost, Chooser::kUser));
    }
    return absl::OkStatus();
  }

  absl::Status AddDoor(const std::string& given_name, const Rect& rect) {
    if (door_names_.size() == Map::kMaxDoors) {
      return Invalid("there are more than the limit of %d doors", Map::kMaxDoors);
    }
    std::string name = given_name;
    if (name.empty() || door_names_.contains(name)) {
      name = absl::StrCat(name.empty() ? "door" : name, "_", rect.left, "_", rect.top);
    }
    while (!door_names_.insert(name).second) absl::StrAppend(&name, "_", door_names_.size());
    v1::Door& door = *out_.map.add_doors();
    door.set_name(name);
    door.mutable_rect()->set_x(rect.left);
    door.mutable_rect()->set_y(rect.top);
    door.mutable_rect()->set_width(rect.width());
    door.mutable_rect()->set_height(rect.height());
    return absl::OkStatus();
  }

  const Level& level_;
  BitGrid open_;
  ImportedMap out_;
  v1::PackedCells& packed_;
  std::set<std::string> door_names_;
};

}  // namespace

absl::StatusOr<ImportedMap> AssembleMap(const Level& level, const ImportOptions& options) {
  MapAssembler assembler(level);
  WAYFARER_TRY(assembler.AddWalls(options));
  WAYFARER_TRY(assembler.AddTerrain(options));
  for (const std::string& selector : options.doors) WAYFARER_TRY(assembler.AddDoors(selector));
  return std::move(assembler).Finish();
}

}  // namespace wayfarer::client
