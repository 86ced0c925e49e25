#include "clients/import/planning_files.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/strip.h"
#include "clients/import/text_file.h"
#include "core/status.h"
#include "google/protobuf/io/tokenizer.h"
#include "google/protobuf/text_format.h"
#include "google/protobuf/util/json_util.h"

namespace wayfarer::client {
namespace {

absl::Status ParseTextFormat(const std::string& text, google::protobuf::Message& message) {
  struct FirstError : google::protobuf::io::ErrorCollector {
#if GOOGLE_PROTOBUF_VERSION < 4022000
    void AddError(int line, int column, const std::string& what) override {
#else
    void RecordError(int line, int column, absl::string_view what) override {
#endif
      status.Update(Invalid("line %d, column %d: %s", line + 1, column + 1, what));
    }
    absl::Status status;
  } errors;
  google::protobuf::TextFormat::Parser parser;
  parser.RecordErrorsTo(&errors);
  parser.ParseFromString(text, &message);
  return errors.status;
}

}  // namespace

absl::StatusOr<std::string> ReadPlanningFile(const std::string& path,
                                             google::protobuf::Message& message) {
  WAYFARER_ASSIGN(const std::string bytes, ReadFile(path));
  std::string text =
      absl::StrReplaceAll(absl::StripPrefix(bytes, "\xEF\xBB\xBF"), {{"\r\n", "\n"}, {"\r", "\n"}});
  const absl::string_view start = absl::StripLeadingAsciiWhitespace(text);
  if (start.empty()) return Invalid("%s is empty", path);
  if (text.find('\0') != std::string::npos) {
    return Invalid("%s is not UTF-8 text; if it is UTF-16, save it as UTF-8", path);
  }
  if (start[0] == '(' || start[0] == ';') {
    // Only comments may hold more than ASCII, and in any encoding; a request must be UTF-8.
    constexpr char kSubstitute = '\x1A';
    std::ranges::replace_if(
        text, [](char c) { return !absl::ascii_isascii(c); }, kSubstitute);
    return text;
  }
  if (start[0] != '{') {
    WAYFARER_TRY(Within(path, ParseTextFormat(text, message)));
  } else if (const auto parsed = google::protobuf::util::JsonStringToMessage(text, &message);
             !parsed.ok()) {
    return Invalid("%s is not a %s in JSON: %s", path, message.GetDescriptor()->name(),
                   std::string{parsed.message()});
  }
  return "";
}

}  // namespace wayfarer::client
