#include "clients/import/message_file.h"

#include "absl/strings/ascii.h"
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
  if (!parser.ParseFromString(text, &message)) errors.status.Update(Invalid("cannot be parsed"));
  return errors.status;
}

absl::Status ParseJson(const std::string& text, google::protobuf::Message& message) {
  google::protobuf::util::JsonParseOptions options;
  options.case_insensitive_enum_parsing = true;
  const auto parsed = google::protobuf::util::JsonStringToMessage(text, &message, options);
  if (parsed.ok()) return absl::OkStatus();
  return Invalid("is not a %s in JSON: %s", message.GetDescriptor()->name(),
                 std::string{parsed.message()});
}

}  // namespace

absl::Status ParseMessageFile(absl::string_view bytes, google::protobuf::Message& message) {
  WAYFARER_ASSIGN(const std::string text, PlainTextOf(bytes));
  const absl::string_view start = absl::StripLeadingAsciiWhitespace(text);
  if (start.empty()) return Invalid("is empty");
  return start[0] == '{' ? ParseJson(text, message) : ParseTextFormat(text, message);
}

absl::Status ReadMessageFile(const std::string& path, google::protobuf::Message& message) {
  WAYFARER_ASSIGN(const std::string bytes, ReadFile(path));
  return Within(path, ParseMessageFile(bytes, message));
}

}  // namespace wayfarer::client
