#include "clients/import/level.h"

#include <algorithm>
#include <array>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "core/status.h"

namespace wayfarer::client {
namespace {

using Tally = std::map<std::string, int64_t>;

// The most frequent first.
void ListTally(const Tally& tally, absl::string_view unit, std::string& text) {
  constexpr size_t kMostListed = 16;
  std::vector<std::pair<std::string, int64_t>> rows(tally.begin(), tally.end());
  std::ranges::stable_sort(rows, std::greater(), [](const auto& row) { return row.second; });
  for (size_t i = 0; i < std::min(rows.size(), kMostListed); ++i) {
    absl::StrAppendFormat(&text, "  %-32s %d %s%s\n", absl::Utf8SafeCHexEscape(rows[i].first),
                          rows[i].second, unit, rows[i].second == 1 ? "" : "s");
  }
  if (rows.size() > kMostListed) absl::StrAppend(&text, "  and more of these\n");
}

void TallyProperties(const Properties& properties, int64_t count, Tally& tally) {
  for (const auto& [name, value] : properties) {
    tally[absl::StrCat("property:", name, value == "true" ? "" : "=" + value)] += count;
  }
}

}  // namespace

std::map<Code, int64_t> CountCodes(const Layer& layer, size_t enough) {
  std::map<Code, int64_t> counts;
  for (const Patch& patch : layer.patches) {
    for (auto run = patch.codes.begin(); run != patch.codes.end() && counts.size() < enough;) {
      const auto end = std::find_if(run, patch.codes.end(), [&](Code c) { return c != *run; });
      counts[*run] += end - run;
      run = end;
    }
  }
  return counts;
}

absl::StatusOr<std::string> GroupPath(const std::string& outer, absl::string_view name) {
  constexpr int kDeepest = 64;  // The readers recurse into groups.
  if (std::ranges::count(outer, '/') >= kDeepest) {
    return Invalid("groups are nested past the limit of %d levels", kDeepest);
  }
  if (outer.size() + name.size() < kLongestGroup) return absl::StrCat(outer, name, "/");
  return Invalid("the name of %s, with the groups around it, exceeds the limit of %d bytes",
                 Quoted(name), kLongestGroup);
}

std::string OffsetNote(const Layer& layer) {
  return "layer " + Quoted(layer.name) + " is drawn with an offset, which moves no cell";
}

bool NamesWalls(absl::string_view name) {
  static constexpr std::array kWords = {"blocked",   "blocker",  "blocking", "collide", "collider",
                                        "collision", "obstacle", "solid",    "wall"};
  std::string letters = absl::AsciiStrToLower(name);
  std::erase_if(letters, [](char c) { return !absl::ascii_isalpha(c); });
  absl::string_view word = letters;
  for (const char* suffix : {"layer", "map", "s"}) absl::ConsumeSuffix(&word, suffix);
  return std::ranges::count(kWords, word) > 0;
}

std::string Inventory(const Level& level) {
  Tally tile_layers, values, tile_properties, object_layers, objects, object_properties;
  std::map<Code, int64_t> cells_by_code;
  for (const Layer& layer : level.layers) {
    const bool named = !layer.name.empty();
    int64_t tiles = 0;
    for (const auto& [code, count] : CountCodes(layer)) {
      if (named && code == kNothing) continue;
      tiles += count;
      cells_by_code[code] += count;
    }
    if (named && !layer.patches.empty()) tile_layers[layer.selector()] += tiles;
    if (!layer.shapes.empty()) object_layers[layer.selector()] += std::ssize(layer.shapes);
    for (const Shape& shape : layer.shapes) {
      const std::string& name = shape.type.empty() ? shape.name : shape.type;
      if (!name.empty()) ++objects["object:" + name];
      TallyProperties(shape.properties, 1, object_properties);
    }
  }
  for (const auto& [code, count] : cells_by_code) {
    const Meaning meaning = level.legend(code);
    values["value:" + meaning.names[0]] += count;
    TallyProperties(meaning.properties, count, tile_properties);
  }
  std::string text;
  for (const Tally* tally : {&tile_layers, &tile_properties, &values}) {
    ListTally(*tally, "cell", text);
  }
  for (const Tally* tally : {&object_layers, &objects, &object_properties}) {
    ListTally(*tally, "object", text);
  }
  return std::string(absl::StripTrailingAsciiWhitespace(text));
}

}  // namespace wayfarer::client
