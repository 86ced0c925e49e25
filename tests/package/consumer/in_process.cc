#include <iostream>

#include "core/grid/map_rows.h"
#include "core/path/path_finder.h"

int main() {
  const auto map =
      wayfarer::Map::Create(wayfarer::SpecFromRows({".....", ".###.", "....."}).value());
  const auto indexed = wayfarer::IndexedMap::Build(map.value());
  wayfarer::PathFinder finder;
  std::cout << "cost " << finder.Find(indexed.View(), {0, 1}, {4, 2}).cost << '\n';
}
