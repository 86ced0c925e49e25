#include "server/catalog/map_records.h"

#include "server/convert/common.h"
#include "server/convert/maps.h"

namespace wayfarer::server {
namespace {

absl::StatusOr<Map> MapAfter(const Map* before, const Record& record) {
  if (v1::Map map; record.whole() && map.ParseFromString(record.content)) return MapFromProto(map);
  v1::EditMapRequest request;
  if (record.whole() || !request.ParseFromString(record.content)) {
    return absl::DataLossError("a record does not parse");
  }
  WAYFARER_ASSIGN(const auto edits, EditsFromProto(request));
  return before->Edited(edits);
}

}  // namespace

std::string EncodeMap(const Map& map) { return MapToProto(map).SerializeAsString(); }

std::string EncodeEdits(absl::Span<const MapEdit> edits) {
  v1::EditMapRequest request;
  for (const MapEdit& edit : edits) {
    v1::MapEdit& out = *request.add_edits();
    switch (edit.kind) {
      case MapEdit::Kind::kBlock:
        RectToProto(edit.rect, *out.mutable_block());
        break;
      case MapEdit::Kind::kOpen:
        RectToProto(edit.rect, *out.mutable_open());
        break;
      case MapEdit::Kind::kSetCost:
        RectToProto(edit.rect, *out.mutable_set_cost()->mutable_rect());
        out.mutable_set_cost()->set_cost(edit.cost);
    }
  }
  return request.SerializeAsString();
}

absl::StatusOr<Map> DecodeMap(const Map* current, absl::Span<const Record> records) {
  WAYFARER_ASSIGN(Map map, MapAfter(current, records.front()));
  for (const Record& record : records.subspan(1)) {
    WAYFARER_ASSIGN(map, MapAfter(&map, record));
  }
  return map;
}

}  // namespace wayfarer::server
