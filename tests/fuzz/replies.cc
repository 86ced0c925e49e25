#include "tests/fuzz/replies.h"

#include <cmath>
#include <memory>

#include "core/grid/map_rows.h"
#include "tests/fuzz/target.h"
#include "tests/support/plain_model.h"

namespace wayfarer::fuzz {
namespace {

using google::protobuf::FieldDescriptor;
using google::protobuf::Message;

void CheckValues(const Message& message) {
  const google::protobuf::Reflection& r = *message.GetReflection();
  std::vector<const FieldDescriptor*> fields;
  r.ListFields(message, &fields);
  for (const FieldDescriptor* field : fields) {
    const bool many = field->is_repeated();
    for (int i = 0; i < (many ? r.FieldSize(message, field) : 1); ++i) {
#define WAYFARER_VALUE(Type) \
  (many ? r.GetRepeated##Type(message, field, i) : r.Get##Type(message, field))
      const FieldDescriptor::CppType type = field->cpp_type();
      if (type == FieldDescriptor::CPPTYPE_MESSAGE) CheckValues(WAYFARER_VALUE(Message));
      const bool in_range =
          type == FieldDescriptor::CPPTYPE_DOUBLE  ? std::isfinite(WAYFARER_VALUE(Double))
          : type == FieldDescriptor::CPPTYPE_FLOAT ? std::isfinite(WAYFARER_VALUE(Float))
          : type == FieldDescriptor::CPPTYPE_ENUM
              ? field->enum_type()->FindValueByNumber(WAYFARER_VALUE(EnumValue)) != nullptr
              : true;
#undef WAYFARER_VALUE
      if (!in_range) Require(false, std::string(field->full_name()) + " is out of range");
    }
  }
}

test::PlainModel ModelOf(const Map& map, const v1::View& view) {
  const Rect bounds = map.open().bounds();
  test::PlainModel model(RowsOf(map.open()));
  map.open().ForEachSet(
      [&](Cell cell) { model.SetFactor(Rect::At(cell), map.terrain().FactorAt(cell)); });
  model.diagonal = map.diagonal();
  model.links.assign(map.links().begin(), map.links().end());
  if (view.has_agent_size()) model.agent_size = view.agent_size();
  for (const std::string& door : view.closed_doors()) {
    model.SetOpen(map.doors()[map.FindDoor(door).value()].rect, false);
  }
  for (const v1::Rect& given : view.blocked()) {
    const Rect rect = Rect::At({given.x(), given.y()}, given.has_width() ? given.width() : 1,
                               given.has_height() ? given.height() : 1);
    model.SetOpen(rect.ClippedTo(bounds), false);
  }
  return model;
}

Cell CellOf(const v1::Point& point) {
  const auto whole = [](double number) {
    return static_cast<int>(std::floor(std::clamp(number, -1.0, 1e4)));
  };
  return {whole(point.x()), whole(point.y())};
}

}  // namespace

void CheckReply(const Message& reply) {
  CheckValues(reply);
  Require(std::unique_ptr<Message>(reply.New())->ParseFromString(reply.SerializeAsString()),
          "the reply cannot be parsed");
}

void CheckPath(const Map& map, const v1::FindPathRequest& request, const v1::Path& path) {
  constexpr size_t kMostCells = 4096;  // The model is slow.
  if (request.units() == v1::UNITS_WORLD || map.open().area() > kMostCells ||
      path.outcome() == v1::PATH_OUTCOME_OVER_BUDGET) {
    return;
  }
  const test::PlainModel model = ModelOf(map, request.view());
  const v1::PathOptions& options = request.options();
  const bool found = path.outcome() == v1::PATH_OUTCOME_FOUND;
  const bool smooth = options.form() == v1::PATH_FORM_SMOOTH;
  std::vector<Cell> points;
  for (const v1::Point& point : path.points()) points.push_back(CellOf(point));
  if (!points.empty() && !smooth) {
    const std::vector<uint32_t> links(path.link_indexes().begin(), path.link_indexes().end());
    Require(std::abs(model.CostOf(points, links) - path.cost()) <= 1e-6 * path.cost() + 1e-9,
            "the path is illegal, or its cost is wrong");
  }
  if (options.snap() || options.partial() || options.range() > 0 || options.has_max_cost()) return;

  const Cell start = CellOf(request.start());
  const Cell goal = CellOf(request.goal());
  const double best =
      model.Fits(goal) ? model.CostsFrom(start)[model.PlaceOf(goal)] : test::kInfinity;
  Require(found == (best < test::kInfinity), "the path's outcome is wrong");
  if (!found) return;
  Require(points.empty() || (points.front() == start && points.back() == goal), "wrong ends");
  // Searches round the costs of terrain and links.
  Require(path.cost() <= best * 1.05 + 0.01, "there is a cheaper path");
}

}  // namespace wayfarer::fuzz
