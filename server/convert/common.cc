#include "server/convert/common.h"

#include <cmath>

namespace wayfarer::server {

absl::Status CheckCount(absl::string_view field, int64_t count, int64_t least, int64_t most) {
  if (count > most) return Invalid("%s: %d are given; the limit is %d", field, count, most);
  if (count < least) return Invalid("%s: %d are given; at least %d must be", field, count, least);
  return absl::OkStatus();
}

absl::Status CheckEnum(absl::string_view field, int value,
                       const google::protobuf::EnumDescriptor* type) {
  if (value == 0 || type->FindValueByNumber(value) != nullptr) return absl::OkStatus();
  return Invalid("%s: %d is no value of %s", field, value, type->name());
}

absl::Status CheckGiven(absl::string_view field, const v1::Point& point) {
  // A message that was left out reads as this very object.
  if (&point == &v1::Point::default_instance()) return Invalid("%s: is missing", field);
  return absl::OkStatus();
}

absl::StatusOr<Rect> RectFromProto(const v1::Rect& rect) {
  constexpr int64_t kFurthest = 1'000'000'000;
  const int width = rect.has_width() ? rect.width() : 1;
  const int height = rect.has_height() ? rect.height() : 1;
  if (std::min(width, height) < 1 || std::max(width, height) > kFurthest) {
    return Invalid("a rectangle is %d x %d cells; its sides must be between 1 and %d", width,
                   height, kFurthest);
  }
  if (std::max(std::abs(int64_t{rect.x()}), std::abs(int64_t{rect.y()})) > kFurthest) {
    return Invalid("a rectangle at (%d, %d) is not within %d of zero", rect.x(), rect.y(),
                   kFurthest);
  }
  return Rect::At({rect.x(), rect.y()}, width, height);
}

void RectToProto(const Rect& rect, v1::Rect& out) {
  out.set_x(rect.left);
  out.set_y(rect.top);
  out.set_width(rect.width());
  out.set_height(rect.height());
}

absl::StatusOr<ViewSpec> ViewFromProto(const v1::View& view, const Map& map) {
  constexpr int kMostBlocked = 1024;
  ViewSpec spec;
  if (view.has_agent_size()) {
    WAYFARER_TRY(Within("view.agent_size", Map::CheckAgentSize(view.agent_size())));
    spec.agent_size = view.agent_size();
  }
  WAYFARER_TRY(CheckCount("view.closed_doors", view.closed_doors_size(), 0, Map::kMaxDoors));
  for (const std::string& name : view.closed_doors()) {
    const std::optional<uint32_t> door = map.FindDoor(name);
    if (!door) return Invalid("view.closed_doors: the map has no door named %s", Quoted(name));
    spec.closed_doors.push_back(*door);
  }
  WAYFARER_ASSIGN(spec.blocked,
                  EachFromProto("view.blocked", view.blocked(), kMostBlocked, RectFromProto));
  return spec;
}

absl::StatusOr<Measure> Measure::Of(v1::Units units, const Map& map, int agent_size) {
  WAYFARER_TRY(CheckEnum("units", units, v1::Units_descriptor()));
  Measure measure;
  if (units != v1::UNITS_WORLD) return measure;
  measure.in_world_ = true;
  measure.transform_ = map.transform();
  measure.agent_size_ = agent_size;
  return measure;
}

absl::StatusOr<Cell> Measure::ToCell(absl::string_view field, const v1::Point& point) const {
  WAYFARER_TRY(CheckGiven(field, point));
  if (!std::isfinite(point.x()) || !std::isfinite(point.y())) {
    return Invalid("%s: (%g, %g) is not finite", field, point.x(), point.y());
  }
  return ToCell({point.x(), point.y()});
}

absl::StatusOr<double> Measure::ToCells(absl::string_view field, double length) const {
  if (!(length >= 0)) return Invalid("%s: %g is not a number of at least 0", field, length);
  return length / transform_.cell_size;
}

void Measure::FromCell(Cell cell, v1::Point& out) const {
  const Position position = FromCell(cell);
  out.set_x(position.x);
  out.set_y(position.y);
}

}  // namespace wayfarer::server
