// The API's common types, checked and in core's terms. Errors name the field that `field` gives.
#pragma once

#include <cstdint>
#include <optional>
#include <type_traits>
#include <vector>

#include "core/grid/map_view.h"
#include "core/status.h"
#include "wayfarer/v1/common.pb.h"

namespace wayfarer::server {

inline constexpr int kMostGroups = 4096;  // In a batch of paths, rays or steps.

// Fails unless least <= count <= most.
absl::Status CheckCount(absl::string_view field, int64_t count, int64_t least, int64_t most);

// Fails for a number that the enum does not have.
absl::Status CheckEnum(absl::string_view field, int value,
                       const google::protobuf::EnumDescriptor* type);

// Fails if the point was left out of its message.
absl::Status CheckGiven(absl::string_view field, const v1::Point& point);

// Calls `read` with each item of a repeated field, until that fails; the error names the item.
template <typename Items, typename Read>
absl::Status ReadEach(absl::string_view field, const Items& items, Read read) {
  for (int i = 0; i < items.size(); ++i) {
    const absl::Status status = read(items[i]);
    if (!status.ok()) return Within(absl::StrFormat("%s[%d]", field, i), status);
  }
  return absl::OkStatus();
}

// Converts a repeated field of at most `most` items; an error names the item.
template <typename Item, typename Convert,
          typename Result = typename std::invoke_result_t<Convert, const Item&>::value_type>
absl::StatusOr<std::vector<Result>> EachFromProto(
    absl::string_view field, const google::protobuf::RepeatedPtrField<Item>& items, int64_t most,
    Convert convert) {
  WAYFARER_TRY(CheckCount(field, items.size(), 0, most));
  std::vector<Result> results;
  results.reserve(items.size());
  WAYFARER_TRY(ReadEach(field, items, [&](const Item& item) {
    auto result = convert(item);
    if (!result.ok()) return result.status();
    results.push_back(*std::move(result));
    return absl::OkStatus();
  }));
  return results;
}

// Adds `more` numbers to a packed field, and returns the first for the caller to fill in.
template <typename Number>
Number* Grow(google::protobuf::RepeatedField<Number>& numbers, int more) {
  if (numbers.size() + more > numbers.Capacity()) numbers.Reserve(numbers.size() + more);
  return numbers.AddNAlreadyReserved(more);
}

template <typename WriteRequest>
std::optional<int64_t> ExpectedVersion(const WriteRequest& request) {
  return request.has_expected_version() ? std::optional(request.expected_version()) : std::nullopt;
}

absl::StatusOr<Rect> RectFromProto(const v1::Rect& rect);
void RectToProto(const Rect& rect, v1::Rect& out);

absl::StatusOr<ViewSpec> ViewFromProto(const v1::View& view, const Map& map);

// Translates between a request's units and the cells of a map, for agents of one size.
class Measure {
 public:
  // In cells.
  Measure() = default;
  static absl::StatusOr<Measure> Of(v1::Units units, const Map& map, int agent_size);

  bool in_world() const { return in_world_; }

  // The cell may lie outside the map.
  absl::StatusOr<Cell> ToCell(absl::string_view field, const v1::Point& point) const;
  // `position` must be finite.
  Cell ToCell(Position position) const { return transform_.CellAt(position, agent_size_); }
  // Fails if the length is negative or not a number.
  absl::StatusOr<double> ToCells(absl::string_view field, double length) const;

  Position FromCell(Cell cell) const {
    return in_world_ ? transform_.CentreOf(cell, agent_size_)
                     : Position{1.0 * cell.x, 1.0 * cell.y};
  }
  void FromCell(Cell cell, v1::Point& out) const;
  double FromCells(double length) const { return length * transform_.cell_size; }

 private:
  bool in_world_ = false;
  WorldTransform transform_;
  int agent_size_ = 1;
};

}  // namespace wayfarer::server
