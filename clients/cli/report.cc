#include "clients/cli/report.h"

#include <array>
#include <charconv>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"

namespace wayfarer::cli {
namespace {

template <typename Enum>
std::string Word(Enum value) {
  return absl::AsciiStrToLower(ShortName(value));
}

std::string BytesText(int64_t bytes) {
  return bytes < 1 << 20 ? absl::StrFormat("%.1f KiB", bytes / 1024.0)
                         : absl::StrFormat("%.1f MiB", bytes / 1048576.0);
}

bool HasPath(const v1::Path& path) {
  return path.outcome() == v1::PATH_OUTCOME_FOUND || path.outcome() == v1::PATH_OUTCOME_PARTIAL;
}

}  // namespace

std::string ShortName(const google::protobuf::EnumDescriptor* type, int value) {
  const google::protobuf::EnumValueDescriptor* known = type->FindValueByNumber(value);
  if (known == nullptr) return absl::StrCat(value);
  return std::string(known->name()).substr(type->value(0)->name().rfind('_') + 1);
}

std::string NumberText(double number) {
  std::array<char, 32> text;
  return {text.data(), std::to_chars(text.begin(), text.end(), number).ptr};
}

std::string PointText(const v1::Point& point) {
  return absl::StrCat(NumberText(point.x()), ",", NumberText(point.y()));
}

std::string MapSummary(const v1::MapInfo& info) {
  return absl::StrFormat(
      "%s: version %d, %d x %d, %d open and %d blocked cells, %s, served by %s\n", info.name(),
      info.version(), info.width(), info.height(), info.open_cells(),
      int64_t{info.width()} * info.height() - info.open_cells(), BytesText(info.memory_bytes()),
      info.serving() == v1::INDEX_KIND_NONE ? "A*" : Word(info.serving()));
}

std::string MapDetails(const v1::MapInfo& info) {
  std::string text = absl::StrCat(MapSummary(info), "  (", info.serving_reason(), ")\n");
  for (const v1::IndexInfo& index : info.indexes()) {
    std::string state = Word(index.state());
    if (index.state() == v1::INDEX_STATE_READY) {
      absl::StrAppend(&state, ", ", BytesText(index.memory_bytes()));
    }
    if (index.state() == v1::INDEX_STATE_BUILDING) {
      absl::StrAppendFormat(&state, ", %.0f%%", 100 * index.progress());
    }
    absl::StrAppendFormat(&text, "  %-9s  size %d  %s%s%s\n", Word(index.kind()),
                          index.agent_size(), state, index.reason().empty() ? "" : ": ",
                          index.reason());
  }
  return text;
}

std::string PathText(const v1::Path& path) {
  std::string text = ShortName(path.outcome());
  if (HasPath(path)) absl::StrAppendFormat(&text, "  cost %.8g", path.cost());
  for (const int adjustment : path.adjustments()) {
    absl::StrAppend(&text, "  ", Word(static_cast<v1::PathAdjustment>(adjustment)));
  }
  for (int i = 0; i < path.points_size(); ++i) {
    const bool linked = std::ranges::binary_search(path.link_indexes(), i - 1);
    absl::StrAppend(&text, i == 0 ? "  " : linked ? " => " : " ", PointText(path.points(i)));
  }
  return text + '\n';
}

std::string PathJson(const v1::Path& path, const std::string& more) {
  std::string json = absl::StrFormat(
      R"({"outcome": "%s", "cost": %s, "points": [%s])", ShortName(path.outcome()),
      HasPath(path) ? NumberText(path.cost()) : "null",
      absl::StrJoin(path.points(), ", ", [](std::string* out, const v1::Point& point) {
        absl::StrAppend(out, "[", NumberText(point.x()), ", ", NumberText(point.y()), "]");
      }));
  if (!path.link_indexes().empty()) {
    absl::StrAppend(&json, R"(, "link_indexes": [)", absl::StrJoin(path.link_indexes(), ", "), "]");
  }
  if (!path.adjustments().empty()) {
    const auto quoted = [](std::string* out, int adjustment) {
      absl::StrAppend(out, "\"", ShortName(v1::PathAdjustment_descriptor(), adjustment), "\"");
    };
    absl::StrAppend(&json, R"(, "adjustments": [)", absl::StrJoin(path.adjustments(), ", ", quoted),
                    "]");
  }
  return absl::StrCat(json, more, "}\n");
}

std::string ProgressLine(const v1::MapInfo& info) {
  constexpr int kBarLength = 30;
  for (const v1::IndexInfo& index : info.indexes()) {
    if (index.state() != v1::INDEX_STATE_PENDING && index.state() != v1::INDEX_STATE_BUILDING) {
      continue;
    }
    return absl::StrFormat("%-9s [%-*s] %3.0f%%", Word(index.kind()), kBarLength,
                           std::string(static_cast<size_t>(index.progress() * kBarLength), '='),
                           100 * index.progress());
  }
  return "";
}

}  // namespace wayfarer::cli
