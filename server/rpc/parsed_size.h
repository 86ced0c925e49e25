#pragma once

#include <cstddef>

#include "google/protobuf/descriptor.h"
#include "google/protobuf/io/zero_copy_stream.h"

namespace wayfarer::server {

// About the most memory that parsing `wire` as a `type` would take. That can be a hundred times its
// length, since an empty message has two bytes. Stops counting past `enough`, or at what does not
// parse.
size_t ParsedSize(google::protobuf::io::ZeroCopyInputStream& wire,
                  const google::protobuf::Descriptor& type, size_t enough);

}  // namespace wayfarer::server
