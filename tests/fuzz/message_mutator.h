#pragma once

#include "google/protobuf/message.h"
#include "tests/fuzz/mutation.h"

namespace wayfarer::fuzz {

// Sets, clears, repeats or changes one field, at any depth. Strings stay valid UTF-8, as they are
// in any message that has been parsed.
void MutateMessage(google::protobuf::Message& message, Dice& dice);

}  // namespace wayfarer::fuzz
