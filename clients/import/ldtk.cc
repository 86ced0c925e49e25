#include <algorithm>
#include <numeric>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "clients/import/json_file.h"
#include "clients/import/readers.h"
#include "clients/import/shapes.h"

namespace wayfarer::client {
namespace {

// Each IntGrid layer numbers and names its values for itself, so a code stands for both.
class IntGridLegend {
 public:
  explicit IntGridLegend(const Json& project) {
    for (const Json& layer : Member(Member(project, "defs"), "layers")) {
      for (const Json& value : Member(layer, "intGridValues")) {
        identifiers_[{WholeNumber<int>(layer.at("uid")), WholeNumber<int>(value.at("value"))}] =
            ScalarText(Member(value, "identifier"));
      }
    }
  }

  Code CodeOf(int layer, int value) {
    if (value == 0) return kNothing;
    const auto [code, is_new] = codes_.try_emplace({layer, value}, meanings_.size());
    if (is_new) {
      meanings_.push_back({{identifiers_[{layer, value}], absl::StrCat(value)}});
      std::erase(meanings_.back().names, "");
    }
    return code->second;
  }

  Meaning operator()(Code code) const { return meanings_[code]; }

 private:
  std::map<std::pair<int, int>, std::string> identifiers_;
  std::map<std::pair<int, int>, Code> codes_;
  std::vector<Meaning> meanings_ = {Meaning{{"0"}}};
};

bool IsIntGrid(const Json& layer) { return layer.at("__type") == "IntGrid"; }

// A layer whose grid is coarser than the level's takes several cells for each value.
absl::StatusOr<Patch> IntGridPatch(const Json& layer, const Level& level, IntGridLegend& legend) {
  const auto values = WholeNumbers<int>(layer.at("intGridCsv"));
  const int64_t width = WholeNumber<int>(layer.at("__cWid"));
  const int64_t height = WholeNumber<int>(layer.at("__cHei"));
  WAYFARER_TRY(Map::CheckSize(width, height));
  if (std::ssize(values) != width * height) {
    return Invalid("the data has %d cells, but %d x %d is %d", values.size(), width, height,
                   width * height);
  }
  const int64_t scale =
      WholeNumber<int>(layer.at("__gridSize")) / static_cast<int>(level.transform.cell_size);
  if (width != (level.width + scale - 1) / scale || height != (level.height + scale - 1) / scale) {
    return Invalid("is %d x %d cells, but the level is %d x %d", width * scale, height * scale,
                   level.width, level.height);
  }
  const int uid = WholeNumber(layer, "layerDefUid", 0);
  std::vector<Code> codes(values.size());
  std::ranges::transform(values, codes.begin(),
                         [&](int value) { return legend.CodeOf(uid, value); });
  Patch patch{{0, 0, level.width, level.height}};
  patch.codes.reserve(patch.rect.area());
  for (int y = 0; y < level.height; ++y) {
    for (int x = 0; x < level.width; ++x) {
      patch.codes.push_back(codes[y / scale * width + x / scale]);
    }
  }
  return patch;
}

Shape EntityShape(const Json& entity, Position offset, double cell_size) {
  const double width = entity.at("width").get<double>() / cell_size;
  const double height = entity.at("height").get<double>() / cell_size;
  const auto at = [&](const char* key, int axis) { return entity.at(key).at(axis).get<double>(); };
  const Position corner = {(offset.x + at("px", 0)) / cell_size - at("__pivot", 0) * width,
                           (offset.y + at("px", 1)) / cell_size - at("__pivot", 1) * height};
  Shape shape{.type = entity.at("__identifier").get<std::string>(),
              .outline = BoxOutline(corner, width, height)};
  for (const Json& field : Member(entity, "fieldInstances")) {
    const auto name = field.at("__identifier").get<std::string>();
    const std::string value = ScalarText(Member(field, "__value"));
    if (absl::EqualsIgnoreCase(name, "name")) shape.name = value;
    if (!value.empty()) shape.properties[name] = value;
  }
  return shape;
}

// An IntGrid also holds ladders and water, so a name settles nothing if it has several values.
void ApplyIntGridConventions(Level& level) {
  std::vector<std::optional<std::string>> candidates;
  for (const Layer& layer : level.layers) {
    std::map<Code, int64_t> codes = CountCodes(layer, 3);
    codes.erase(kNothing);
    const bool holds_walls = std::ranges::any_of(
        codes, [&](const auto& code) { return NamesWalls(level.legend(code.first).names[0]); });
    if (layer.patches.empty() || !(NamesWalls(layer.name) || holds_walls)) continue;
    candidates.emplace_back();
    if (codes.size() <= 1) candidates.back() = layer.selector();
  }
  if (candidates.size() == 1) level.blocked_by_convention = candidates[0];
}

absl::StatusOr<Level> LdtkLevel(const Json& json, const Json& project) {
  const Json& layers = json.at("layerInstances");
  int cell_size = 0;
  for (const Json& layer : layers) {
    const int size = WholeNumber<int>(layer.at("__gridSize"));
    if (size < 1) return Invalid("a layer has a grid of %d pixels", size);
    if (IsIntGrid(layer)) cell_size = std::gcd(cell_size, size);
  }
  if (cell_size == 0) return Invalid("the level has no IntGrid layer");
  const auto cells = [&](const char* key) {
    return (int64_t{WholeNumber<int>(json.at(key))} + cell_size - 1) / cell_size;
  };
  WAYFARER_TRY(Map::CheckSize(cells("pxWid"), cells("pxHei")));
  if (std::ranges::count_if(layers, IsIntGrid) * cells("pxWid") * cells("pxHei") >
      kMostLayerCells) {
    return Invalid("the IntGrid layers have more than the limit of %d cells in all",
                   kMostLayerCells);
  }
  Level level{.width = static_cast<int>(cells("pxWid")),
              .height = static_cast<int>(cells("pxHei"))};
  const Position origin = {json.value("worldX", 0.0), json.value("worldY", 0.0)};
  // That is how a linear layout says that its levels have no place.
  level.transform = {origin == Position{-1, -1} ? Position() : origin, 1.0 * cell_size};

  IntGridLegend legend(project);
  for (const Json& instance : layers) {
    if (!IsIntGrid(instance) && instance.at("__type") != "Entities") continue;
    Layer& layer = level.layers.emplace_back(Layer{instance.at("__identifier").get<std::string>()});
    const Position offset = {instance.value("__pxTotalOffsetX", 0.0),
                             instance.value("__pxTotalOffsetY", 0.0)};
    for (const Json& entity : Member(instance, "entityInstances")) {
      layer.shapes.push_back(EntityShape(entity, offset, cell_size));
    }
    if (!IsIntGrid(instance)) continue;
    WAYFARER_ASSIGN(layer.patches.emplace_back(),
                    Within("layer " + Quoted(layer.name), IntGridPatch(instance, level, legend)));
    if (offset != Position()) level.notes.push_back(OffsetNote(layer));
  }
  level.legend = std::move(legend);
  ApplyIntGridConventions(level);
  return level;
}

absl::StatusOr<const Json*> PickLevel(const Json& project, const std::string& name) {
  std::vector<std::string> names;
  std::vector<const Json*> picked;
  const auto offer = [&](const Json& level, const std::string& world) {
    const auto own = level.at("identifier").get<std::string>();
    names.push_back(absl::Utf8SafeCHexEscape(world + own));
    if (name.empty() || absl::EqualsIgnoreCase(name, own) ||
        absl::EqualsIgnoreCase(name, world + own)) {
      picked.push_back(&level);
    }
  };
  if (project.contains("layerInstances")) offer(project, "");
  for (const Json& level : Member(project, "levels")) offer(level, "");
  for (const Json& world : Member(project, "worlds")) {
    WAYFARER_ASSIGN(const std::string path, GroupPath("", world.value("identifier", "")));
    for (const Json& level : Member(world, "levels")) offer(level, path);
  }
  if (picked.size() == 1) return picked[0];
  if (names.empty()) return Invalid("the project has no levels");
  return Invalid("%s. Pick one with --level NAME:\n  %s",
                 picked.empty() ? "there is no level " + Quoted(name) : "there are several levels",
                 absl::StrJoin(names, "\n  "));
}

}  // namespace

absl::StatusOr<Level> ReadLdtkLevel(absl::string_view text, ReadLinked read_linked,
                                    const std::string& name) {
  return ReadJson(text, "LDtk file", [&](const Json& project) -> absl::StatusOr<Level> {
    WAYFARER_ASSIGN(const Json* level, PickLevel(project, name));
    const std::string separate = ScalarText(Member(*level, "externalRelPath"));
    if (separate.empty()) return LdtkLevel(*level, project);
    WAYFARER_ASSIGN(const std::string own_text, read_linked(separate));
    return Within(separate, ReadJson(own_text, "LDtk level",
                                     [&](const Json& json) { return LdtkLevel(json, project); }));
  });
}

}  // namespace wayfarer::client
