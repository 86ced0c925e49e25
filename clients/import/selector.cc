#include "clients/import/selector.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "core/status.h"

namespace wayfarer::client {
namespace {

bool IsValue(absl::string_view wanted, absl::string_view name) {
  if (wanted.size() == 1 ? wanted == name : absl::EqualsIgnoreCase(wanted, name)) return true;
  const std::pair<absl::string_view, absl::string_view> ends = absl::StrSplit(wanted, "..");
  double low = 0, high = 0, number = 0;
  return absl::SimpleAtod(ends.first, &low) && absl::SimpleAtod(ends.second, &high) &&
         absl::SimpleAtod(name, &number) && low <= number && number <= high;
}

absl::Status CheckOutline(const Shape& shape) {
  if (!shape.flaw.empty()) return absl::InvalidArgumentError(shape.flaw);
  const auto is_finite = [](Position p) { return std::isfinite(p.x) && std::isfinite(p.y); };
  if (std::ranges::all_of(shape.outline, is_finite)) return absl::OkStatus();
  return Invalid("an object's place or size is not a finite number");
}

}  // namespace

absl::StatusOr<Selector> Selector::Parse(absl::string_view text) {
  static constexpr std::array<std::pair<const char*, Kind>, 3> kKinds = {
      {{"value:", Kind::kValue}, {"property:", Kind::kProperty}, {"object:", Kind::kObject}}};
  Selector selector;
  absl::string_view rest = text;
  if (absl::ConsumePrefix(&rest, "layer:")) {
    size_t end = rest.size();
    for (const auto& kind : kKinds) end = std::min(end, rest.find(std::string("/") + kind.first));
    selector.layer_.emplace(rest.substr(0, end));
    rest = end < rest.size() ? rest.substr(end + 1) : "any";
  }
  if (rest == "any") return selector;
  for (const auto& [prefix, kind] : kKinds) {
    if (!absl::ConsumePrefix(&rest, prefix)) continue;
    selector.kind_ = kind;
    selector.argument_ = std::string{rest};
    if (!rest.empty()) return selector;
  }
  return Invalid(
      "%s is no selector; write layer:NAME, value:A,B, property:NAME, object:NAME or any",
      Quoted(text));
}

bool Selector::Takes(const Layer& layer) const {
  return !layer_ || absl::StrContains(absl::AsciiStrToLower("/" + layer.group + layer.name + "/"),
                                      absl::AsciiStrToLower("/" + *layer_ + "/"));
}

bool Selector::Takes(const Properties& properties) const {
  const std::vector<absl::string_view> parts = absl::StrSplit(argument_, absl::MaxSplits('=', 1));
  return std::ranges::any_of(properties, [&](const auto& property) {
    const auto& [name, value] = property;
    if (!absl::EqualsIgnoreCase(name, parts[0])) return false;
    if (parts.size() == 2) return absl::EqualsIgnoreCase(value, parts[1]);
    return !absl::EqualsIgnoreCase(value, "false") && value != "0";
  });
}

bool Selector::Takes(Code code, const Level& level) const {
  if (kind_ == Kind::kAny) return code != kNothing;
  const Meaning meaning = level.legend(code);
  if (kind_ == Kind::kProperty) return Takes(meaning.properties);
  for (const absl::string_view wanted : absl::StrSplit(argument_, ',')) {
    for (const std::string& name : meaning.names) {
      if (IsValue(wanted, name)) return true;
    }
  }
  return false;
}

bool Selector::Takes(const Shape& shape) const {
  switch (kind_) {
    case Kind::kAny:
      return layer_.has_value();  // Without a layer, "any" would take every spawn point and label.
    case Kind::kProperty:
      return Takes(shape.properties);
    case Kind::kObject:
      return absl::EqualsIgnoreCase(shape.type, argument_) ||
             absl::EqualsIgnoreCase(shape.name, argument_);
    default:
      return false;
  }
}

absl::StatusOr<Selector::Selection> Selector::Select(const Level& level) const {
  if (kind_ == Kind::kProperty) WAYFARER_TRY(level.legend_status);
  if (layer_ && std::ranges::none_of(level.layers, [&](const Layer& l) { return Takes(l); })) {
    return Invalid("there is no layer %s. The file has:\n%s", Quoted(*layer_), Inventory(level));
  }
  Selection selection{.tiles = BitGrid(level.width, level.height)};
  absl::flat_hash_map<Code, bool> verdicts;
  const auto takes = [&](Code code) {
    const auto [verdict, is_new] = verdicts.try_emplace(code);
    if (is_new) verdict->second = Takes(code, level);
    return verdict->second;
  };
  for (const Layer& layer : level.layers) {
    if (!Takes(layer)) continue;
    for (const Shape& shape : layer.shapes) {
      if (!Takes(shape)) continue;
      WAYFARER_TRY(Within("layer " + Quoted(layer.name), CheckOutline(shape)));
      selection.shapes.push_back(&shape);
    }
    if (kind_ == Kind::kObject) continue;
    for (const Patch& patch : layer.patches) {
      auto code = patch.codes.begin();
      for (int y = patch.rect.top; y < patch.rect.bottom; ++y) {
        bool taken = false;
        for (int x = patch.rect.left; x < patch.rect.right; ++x, ++code) {
          if (x == patch.rect.left || *code != code[-1]) taken = takes(*code);
          if (taken) selection.tiles.Set({x, y});
        }
      }
    }
  }
  return selection;
}

}  // namespace wayfarer::client
