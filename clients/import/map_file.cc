#include "clients/import/map_file.h"

#include <filesystem>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "clients/import/map_assembler.h"
#include "clients/import/readers.h"
#include "core/status.h"

namespace wayfarer::client {
namespace {

absl::StatusOr<Level> ReadLevel(const std::filesystem::path& path, absl::string_view bytes,
                                ReadLinked read_linked, const std::string& level) {
  const std::string extension = absl::AsciiStrToLower(path.extension().string());
  const absl::string_view text = absl::StripLeadingAsciiWhitespace(WithoutByteOrderMark(bytes));
  const bool is_json = extension == ".json" || extension == ".tmj" ||
                       (absl::StartsWith(text, "{") && absl::StrContains(text, "\":"));
  if (absl::StartsWith(extension, ".ldtk") ||
      (is_json && absl::StrContains(text, "\"layerInstances\""))) {
    WAYFARER_TRY(CheckIsText(text));
    return ReadLdtkLevel(text, read_linked, level);
  }
  if (!level.empty()) return Invalid("--level: only LDtk projects have levels");
  if (extension == ".png" || absl::StartsWith(bytes, "\x89PNG")) return ReadPngLevel(bytes);
  if (extension == ".tmx" || absl::StartsWith(text, "<?xml") || absl::StartsWith(text, "<map ")) {
    return ReadTiledXml(text, read_linked);
  }
  WAYFARER_TRY(CheckIsText(text));
  if (is_json) return ReadTiledJson(text, read_linked);
  return ReadTextLevel(bytes, extension == ".csv" || extension == ".tsv");
}

}  // namespace

absl::StatusOr<ImportedMap> ImportMap(const std::string& name, absl::string_view bytes,
                                      ReadLinked read_linked, const ImportOptions& options) {
  WAYFARER_ASSIGN(const Level level, ReadLevel(name, bytes, read_linked, options.level));
  return AssembleMap(level, options);
}

absl::StatusOr<ImportedMap> ImportMap(const std::string& path, const ImportOptions& options) {
  WAYFARER_ASSIGN(const std::string bytes, ReadFile(path));
  size_t linked_bytes = 0;
  const auto read_linked = [&](const std::string& link) -> absl::StatusOr<std::string> {
    if (linked_bytes > kMostFileBytes) {
      return Invalid("the files that it names exceed the limit of %d MiB", kMostFileBytes >> 20);
    }
    absl::StatusOr<std::string> linked = ReadFile(std::filesystem::path(path).parent_path() / link);
    if (linked.ok()) linked_bytes += linked->size();
    // Or a file that is too large would be read again each time that it is named.
    if (absl::IsInvalidArgument(linked.status())) linked_bytes = SIZE_MAX;
    return linked;
  };
  return Within(path, ImportMap(path, bytes, read_linked, options));
}

}  // namespace wayfarer::client
