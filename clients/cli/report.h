// Replies as text for people, and as the JSON lines of --json.
#pragma once

#include <string>

#include "wayfarer/v1/map_service.pb.h"
#include "wayfarer/v1/path_service.pb.h"

namespace wayfarer::cli {

// An enum value's name without the prefix that all of its enum share: FOUND for PATH_OUTCOME_FOUND.
std::string ShortName(const google::protobuf::EnumDescriptor* type, int value);
template <typename Enum>
std::string ShortName(Enum value) {
  return ShortName(google::protobuf::GetEnumDescriptor<Enum>(), value);
}

// The shortest text that reads back as the same number.
std::string NumberText(double number);
std::string PointText(const v1::Point& point);  // X,Y

// These end in a line break.
std::string MapSummary(const v1::MapInfo& info);
std::string MapDetails(const v1::MapInfo& info);
std::string PathText(const v1::Path& path);
// `more` is added to the object's members: `, "name": value` and so on.
std::string PathJson(const v1::Path& path, const std::string& more);

// The index being built, and a bar.
std::string ProgressLine(const v1::MapInfo& info);

}  // namespace wayfarer::cli
