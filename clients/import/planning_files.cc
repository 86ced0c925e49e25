#include "clients/import/planning_files.h"

#include <algorithm>
#include <functional>

#include "absl/strings/ascii.h"
#include "clients/import/message_file.h"
#include "clients/import/text_file.h"
#include "core/status.h"

namespace wayfarer::client {

absl::StatusOr<std::string> ParsePlanningFile(absl::string_view bytes,
                                              google::protobuf::Message& message) {
  WAYFARER_ASSIGN(std::string text, PlainTextOf(bytes));
  const absl::string_view first = absl::StripLeadingAsciiWhitespace(text).substr(0, 1);
  if (first != "(" && first != ";") {
    WAYFARER_TRY(ParseMessageFile(text, message));
    return "";
  }
  // Only comments may hold more than ASCII, and in any encoding; a request must be UTF-8.
  constexpr char kSubstitute = '\x1A';
  std::ranges::replace_if(text, std::not_fn(absl::ascii_isascii), kSubstitute);
  return text;
}

absl::StatusOr<std::string> ReadPlanningFile(const std::string& path,
                                             google::protobuf::Message& message) {
  WAYFARER_ASSIGN(const std::string bytes, ReadFile(path));
  return Within(path, ParsePlanningFile(bytes, message));
}

}  // namespace wayfarer::client
