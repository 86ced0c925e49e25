#pragma once

#include <stdexcept>
#include <string>

#include "google/protobuf/text_format.h"

namespace wayfarer::test {

// A message from its text format. Throws if that does not parse.
template <typename Message>
Message Parsed(const std::string& text) {
  Message message;
  if (!google::protobuf::TextFormat::ParseFromString(text, &message)) {
    throw std::invalid_argument(text);
  }
  return message;
}

}  // namespace wayfarer::test
