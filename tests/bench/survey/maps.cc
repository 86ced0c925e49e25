// The survey's rows for MapService.

#include "absl/strings/str_join.h"
#include "core/grid/map_bits.h"
#include "core/grid/map_rows.h"
#include "tests/bench/survey/survey.h"
#include "tests/harness/messages.h"

namespace wayfarer::bench {
namespace {

v1::PutMapRequest MapUpload(const std::string& name, const test::Rows& rows) {
  v1::PutMapRequest put;
  put.set_name(name);
  *put.mutable_map() = test::MapMessageOf(rows);
  return put;
}

// Stores a new map of that side under the name "m".
Map StoreMap(Survey& survey, int side) {
  const test::Rows rows = test::GameRows(side, side, survey.dice());
  survey.catalog_server().PutMap("m", rows);
  return test::MapOf(rows);
}

}  // namespace

void SurveyMaps(Survey& survey) {
  survey.Add("`health`", {}, [](int) { return Trial{.command = {"health"}}; });
  survey.AddForCatalog("PutMap, `map put`", kMapSides, [&](int side) {
    const test::Rows rows = test::GameRows(side, side, survey.dice());
    return Trial{CellsText(side),
                 [rows](size_t) { IndexedMap::Build(test::MapOf(rows), IndexKind::kJumps); },
                 Calls::Of(MapUpload("m", rows)),
                 {"map", "put", "m", survey.File(absl::StrJoin(rows, "\n"))}};
  });
  survey.AddForCatalog("EditMap, `map edit`", kMapSides, [&](int side) {
    const MapEdit edit = {.rect = Rect::At({9, 9}, 3, 3)};
    return Trial{CellsText(side),
                 [map = StoreMap(survey, side), edit](size_t) {
                   IndexedMap::Build(map.Edited({edit}).value(), IndexKind::kJumps);
                 },
                 Calls::Of(test::Parsed<v1::EditMapRequest>(
                     "name: 'm' edits { block { x: 9 y: 9 width: 3 height: 3 } }")),
                 {"map", "edit", "m", "--block", "9,9,3,3"}};
  });
  survey.AddForCatalog("GetMap, `map get`", kMapSides, [&](int side) {
    StoreMap(survey, side);
    return Trial{.input = CellsText(side),
                 .calls = Calls::Of(test::Parsed<v1::GetMapRequest>("name: 'm'")),
                 .command = {"map", "get", "m"}};
  });
  survey.AddForCatalog("GetMap with cells, `map show`", kMapSides, [&](int side) {
    return Trial{
        CellsText(side),
        [map = StoreMap(survey, side)](size_t) { BlockedBits(map.open()); },
        Calls::Of(test::Parsed<v1::GetMapRequest>("name: 'm' content: MAP_CONTENT_PACKED")),
        {"map", "show", "m"}};
  });
  survey.AddForCatalog("DeleteMap, `map delete`", kMapSides, [&](int side) {
    return Trial{.input = CellsText(side),
                 .calls = Calls::Of(test::Parsed<v1::DeleteMapRequest>("name: 'm'")),
                 .command = {"map", "delete", "m"},
                 .before = Calls::Of(MapUpload("m", test::GameRows(side, side, survey.dice())))};
  });
  survey.AddForCatalog("ListMaps, `map list`", {2, 20, 200}, [&, stored = 0](int count) mutable {
    const test::Rows rows = test::GameRows(kMapSides[1], kMapSides[1], survey.dice());
    for (; stored < count; ++stored) survey.catalog_server().PutMap(std::to_string(stored), rows);
    return Trial{.input = absl::StrCat(count, " maps"),
                 .calls = Calls::Of(v1::ListMapsRequest()),
                 .command = {"map", "list"}};
  });
}

}  // namespace wayfarer::bench
