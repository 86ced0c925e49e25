#include "tests/core/path/agreement.h"

namespace wayfarer::test {

std::vector<IndexedMap> EveryStage(const Map& map) {
  std::vector<IndexedMap> stages = {IndexedMap(map)};
  Workers workers;
  const auto add = [&](IndexKind kind, LabelledCells labelled) {
    IndexedMap stage = stages.back();
    for (size_t i = 0; i < stage.indexes().size(); ++i) {
      BuildContext context{.workers = workers, .labelled = labelled};
      stage.Attach(i, WithIndex(map, *stage.indexes()[i], kind, context).value());
    }
    stages.push_back(stage);
  };
  for (const IndexKind kind : IndexesFor(map)) add(kind, LabelledCells::kAll);
  if (map.plain()) add(IndexKind::kLabels, LabelledCells::kCorners);
  return stages;
}

}  // namespace wayfarer::test
