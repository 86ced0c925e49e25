// What must hold of the server's replies. These abort if it does not.
#pragma once

#include "core/grid/map.h"
#include "wayfarer/v1/path_service.pb.h"

namespace wayfarer::fuzz {

// Its numbers are finite, its enums are known, and a client can parse it.
void CheckReply(const google::protobuf::Message& reply);

// The path is legal and, if no option changed the question, the plain model finds none cheaper.
void CheckPath(const Map& map, const v1::FindPathRequest& request, const v1::Path& path);

}  // namespace wayfarer::fuzz
