#include "clients/import/map_file.h"

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/strip.h"
#include "clients/import/map_assembler.h"
#include "clients/import/readers.h"
#include "clients/import/text_file.h"
#include "core/status.h"

namespace wayfarer::client {
namespace {

absl::StatusOr<Level> ReadLevel(const std::filesystem::path& path, absl::string_view bytes,
                                const std::string& level) {
  const std::string extension = absl::AsciiStrToLower(path.extension().string());
  const absl::string_view text =
      absl::StripLeadingAsciiWhitespace(absl::StripPrefix(bytes, "\xEF\xBB\xBF"));
  const bool is_json = extension == ".json" || extension == ".tmj" ||
                       (absl::StartsWith(text, "{") && absl::StrContains(text, "\":"));
  if (absl::StartsWith(extension, ".ldtk") ||
      (is_json && absl::StrContains(text, "\"layerInstances\""))) {
    WAYFARER_TRY(CheckIsText(text));
    return ReadLdtkLevel(text, path.parent_path(), level);
  }
  if (!level.empty()) return Invalid("--level: only LDtk projects have levels");
  if (extension == ".png" || absl::StartsWith(bytes, "\x89PNG")) return ReadPngLevel(bytes);
  if (extension == ".tmx" || absl::StartsWith(text, "<?xml") || absl::StartsWith(text, "<map "))
    return ReadTiledXml(text, path.parent_path());
  WAYFARER_TRY(CheckIsText(text));
  if (is_json) return ReadTiledJson(text, path.parent_path());
  return ReadTextLevel(bytes, extension == ".csv" || extension == ".tsv");
}

}  // namespace

absl::StatusOr<ImportedMap> ImportMap(const std::string& path, const ImportOptions& options) {
  WAYFARER_ASSIGN(const std::string bytes, ReadFile(path));
  WAYFARER_ASSIGN(const Level level, Within(path, ReadLevel(path, bytes, options.level)));
  return Within(path, AssembleMap(level, options));
}

}  // namespace wayfarer::client
