// What the readers of JSON formats share.
#pragma once

#include <cmath>
#include <limits>
#include <nlohmann/json.hpp>
#include <stdexcept>
#include <string>
#include <vector>

#include "core/status.h"

namespace wayfarer::client {

using Json = nlohmann::json;

// Calls read(json). Bad syntax, and members that are absent or of another kind, become errors.
template <typename Read>
auto ReadJson(absl::string_view text, const char* what, Read read) -> decltype(read(Json())) {
  try {
    return read(Json::parse(text.begin(), text.end()));
  } catch (const Json::exception& error) {
    const absl::string_view message = error.what();  // After a code in brackets.
    return Invalid("is no valid %s:%s", what, message.substr(message.find(']') + 1, 300));
  } catch (const std::range_error& error) {
    return Invalid("is no valid %s: %s", what, error.what());
  }
}

// For use within ReadJson. The library's own conversion drops fractions and high bits unasked.
template <typename Integer>
Integer WholeNumber(const Json& json) {
  static_assert(sizeof(Integer) == 4, "a double must hold every value");
  using Limits = std::numeric_limits<Integer>;
  const double number = json.get<double>();
  if (number >= Limits::min() && number <= Limits::max() && number == std::trunc(number)) {
    return static_cast<Integer>(number);
  }
  throw std::range_error(absl::StrFormat("%.15g is not a whole number from %d to %d", number,
                                         Limits::min(), Limits::max()));
}

template <typename Integer>
Integer WholeNumber(const Json& object, const char* name, Integer if_absent) {
  return object.contains(name) ? WholeNumber<Integer>(object[name]) : if_absent;
}

template <typename Integer>
std::vector<Integer> WholeNumbers(const Json& array) {
  std::vector<Integer> numbers;
  numbers.reserve(array.size());
  for (const Json& item : array) numbers.push_back(WholeNumber<Integer>(item));
  return numbers;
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
