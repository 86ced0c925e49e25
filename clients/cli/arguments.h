// Values that several commands take.
#pragma once

#include <string>
#include <vector>

#include "clients/command/command.h"
#include "core/status.h"
#include "wayfarer/v1/common.pb.h"

namespace wayfarer::cli {

absl::StatusOr<v1::Point> ParsePoint(absl::string_view text);  // X,Y
absl::StatusOr<v1::Rect> ParseRect(absl::string_view text);    // X,Y[,W,H]
absl::Status ParsePoints(const std::vector<std::string>& texts,
                         google::protobuf::RepeatedPtrField<v1::Point>& points);

absl::Status CheckPixels(int pixels);  // Of a picture's longer side.

// The map or domain that a write changes.
struct WriteArguments {
  // `kind` is "map" or "domain". Adds NAME, so call it before adding other positional arguments.
  Command& AddTo(Command& command, const std::string& kind);

  template <typename Request>
  Request NewRequest() const {
    Request request;
    request.set_name(name);
    if (expected) request.set_expected_version(*expected);
    return request;
  }

  std::string name;
  std::optional<int64_t> expected;
};

// The map of a query, and how it is seen and measured.
struct ViewArguments {
  // Adds NAME, so call it before adding other positional arguments.
  void AddTo(Command& command);

  absl::StatusOr<v1::View> View() const;
  v1::Units units() const { return world ? v1::UNITS_WORLD : v1::UNITS_CELLS; }

  // For a request with the fields `map`, `view` and `units`.
  template <typename Request>
  absl::StatusOr<Request> NewRequest() const {
    Request request;
    request.set_map(map);
    request.set_units(units());
    WAYFARER_ASSIGN(*request.mutable_view(), View());
    return request;
  }

  std::string map;
  int size = 1;
  std::vector<std::string> blocked;
  std::vector<std::string> closed;
  bool world = false;
};

}  // namespace wayfarer::cli
