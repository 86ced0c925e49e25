#include "clients/cli/json_line.h"

#include <map>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "clients/cli/report.h"
#include "google/protobuf/util/json_util.h"

namespace wayfarer::cli {
namespace {

using google::protobuf::FieldDescriptor;
using google::protobuf::Message;

// By protobuf's text of a member, ours. A quote inside a string is escaped, so only members match.
using Spellings = std::map<std::string, std::string>;

void CollectSpellings(const Message& message, Spellings& spellings) {
  const google::protobuf::Reflection& reflection = *message.GetReflection();
  for (int f = 0; f < message.GetDescriptor()->field_count(); ++f) {
    const FieldDescriptor* field = message.GetDescriptor()->field(f);
    const auto respell = [&](absl::string_view quoted, absl::string_view ours) {
      const std::string key = absl::StrCat("\"", field->name(), "\":");
      spellings.emplace(absl::StrCat(key, "\"", quoted, "\""), absl::StrCat(key, ours));
    };
    const bool nested = field->cpp_type() == FieldDescriptor::CPPTYPE_MESSAGE;
    if (field->is_repeated()) {
      for (int i = 0; nested && i < reflection.FieldSize(message, field); ++i) {
        CollectSpellings(reflection.GetRepeatedMessage(message, field, i), spellings);
      }
    } else if (nested && reflection.HasField(message, field)) {
      CollectSpellings(reflection.GetMessage(message, field), spellings);
    } else if (field->cpp_type() == FieldDescriptor::CPPTYPE_INT64) {
      const std::string number = absl::StrCat(reflection.GetInt64(message, field));
      respell(number, number);
    } else if (field->cpp_type() == FieldDescriptor::CPPTYPE_ENUM) {
      const google::protobuf::EnumValueDescriptor& value = *reflection.GetEnum(message, field);
      const std::string name = ShortName(value.type(), value.number());
      respell(value.name(), value.number() == 0 ? "null" : absl::StrCat("\"", name, "\""));
    }
  }
}

}  // namespace

std::string JsonLine(const Message& message, const std::string& more) {
  google::protobuf::util::JsonPrintOptions options;
  options.preserve_proto_field_names = true;
#if GOOGLE_PROTOBUF_VERSION < 5026000
  options.always_print_primitive_fields = true;
#else
  options.always_print_fields_with_no_presence = true;
#endif
  std::string json;
  std::ignore = google::protobuf::util::MessageToJsonString(message, &json, options);
  Spellings spellings;
  CollectSpellings(message, spellings);
  absl::StrReplaceAll(spellings, &json);
  if (!more.empty()) json.insert(json.size() - 1, "," + more);
  return json + '\n';
}

}  // namespace wayfarer::cli
