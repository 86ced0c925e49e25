// What the readers of JSON formats share.
#pragma once

#include <nlohmann/json.hpp>
#include <string>

#include "core/status.h"

namespace wayfarer::client {

using Json = nlohmann::json;

// Calls read(json). Bad syntax, and members that are absent or of another type, become errors.
template <typename Read>
auto ReadJson(absl::string_view text, const char* what, Read read) -> decltype(read(Json())) {
  try {
    return read(Json::parse(text.begin(), text.end()));
  } catch (const Json::exception& error) {
    const absl::string_view message = error.what();  // After a code in brackets.
    return Invalid("is no valid %s:%s", what, message.substr(message.find(']') + 1, 300));
  }
}

// A member that may be absent or null, in which case there is nothing to iterate over.
inline const Json& Member(const Json& object, const char* name) {
  static const Json kNull;
  const auto member = object.find(name);
  return member == object.end() ? kNull : *member;
}

// A string, number or boolean as text; empty for anything else.
inline std::string ScalarText(const Json& value) {
  if (value.is_string()) return value.get<std::string>();
  if (value.is_number()) return absl::StrFormat("%.15g", value.get<double>());
  return value.is_boolean() ? (value.get<bool>() ? "true" : "false") : "";
}

}  // namespace wayfarer::client
