// Maps that change, and the queries beside a path, in process.

#include <algorithm>
#include <cmath>

#include "core/path/cost_flood.h"
#include "core/path/cost_matrix.h"
#include "server/catalog/map_catalog.h"
#include "spdlog/spdlog.h"
#include "tests/bench/map_benchmarks.h"
#include "tests/bench/textbook_astar.h"
#include "tests/support/plain_model.h"

namespace wayfarer::bench {
namespace {

using Queries = absl::Span<const client::ScenarioRow>;

double MicrosecondsEach(const IndexedView& view, Queries queries) {
  PathFinder finder;
  return 1e6 / queries.size() * MedianSeconds([&] {
           for (const auto& query : queries) finder.Find(view, query.start, query.goal);
         });
}

// A door across the row or column through `cell`, from wall to wall, if one of them is that narrow.
std::optional<Rect> DoorAcross(const MapView& view, Cell cell, int widest) {
  for (const Cell step : {Cell{1, 0}, Cell{0, 1}}) {
    Cell first = cell;
    Cell last = cell;
    while (view.Open(first - step)) first = first - step;
    while (view.Open(last + step)) last = last + step;
    if (Octile(first, last) < widest * kStraightCost) return Rect::Spanning(first, last);
  }
  return std::nullopt;
}

struct ClosedSetup : Workload {
  std::string shape = "blocks";
};

// Places 20 doors or 5 x 5 blocks on the queries' own paths. Each is the one of a few candidates
// that keeps the share of lengthened paths closest to the course toward one half.
absl::StatusOr<Figures> MeasureClosed(ClosedSetup& load) {
  constexpr int kCount = 20;
  const int candidates = load.shape == "blocks" ? 6 : 30;  // Most doors cut a part off instead.
  WAYFARER_TRY(load.Load());
  const IndexedMap indexed = IndexedMap::Build(test::MapOf(load.rows));
  const IndexedView stored = indexed.View();
  PathFinder finder;
  const auto shares = [&](const ViewSpec& spec, Queries queries) {
    const IndexedView view = indexed.View(spec);
    std::pair<double, double> diverted_and_lost;
    for (const auto& [start, goal, length] : queries) {
      const PathResult path = finder.Measure(view, start, goal);
      diverted_and_lost.first +=
          1.0 * (path.cost > finder.Measure(stored, start, goal).cost) / queries.size();
      diverted_and_lost.second += 1.0 * (path.outcome != PathOutcome::kFound) / queries.size();
    }
    return diverted_and_lost;
  };
  test::Dice dice(1);
  const auto candidate = [&] {
    for (int tries = 0;; ++tries) {
      const auto& query = load.queries[dice.Below(load.queries.size())];
      const auto points = finder.Find(stored, query.start, query.goal).points;
      const Cell cell = points.empty() ? query.start : points[dice.Below(points.size())];
      if (load.shape == "blocks") return Rect::At(cell).Grown(2);
      if (const auto door = DoorAcross(stored, cell, 64 + tries / 100)) return *door;
    }
  };
  ViewSpec spec;
  for (int i = 1; i <= kCount; ++i) {
    std::pair<double, Rect> best = {test::kInfinity, {}};
    spec.blocked.emplace_back();
    for (int tried = 0; tried < candidates; ++tried) {
      spec.blocked.back() = candidate();
      const auto [diverted, lost] = shares(spec, Queries(load.queries).subspan(0, 300));
      const double miss = std::abs(diverted - 0.5 * i / kCount) + lost;
      if (miss < best.first) best = {miss, spec.blocked.back()};
    }
    spec.blocked.back() = best.second;
  }

  MapSpec with_doors = test::SpecOf(load.rows);
  ViewSpec closed;
  for (const Rect& rect : spec.blocked) {
    closed.closed_doors.push_back(with_doors.doors.size());
    with_doors.doors.push_back({std::to_string(with_doors.doors.size()), rect});
  }
  const Queries timed = Queries(load.queries).subspan(0, 5000);
  const auto [diverted, lost] = shares(spec, timed);
  const double query_us =
      load.shape == "blocks"
          ? MicrosecondsEach(indexed.View(spec), timed)
          : MicrosecondsEach(IndexedMap::Build(Map::Create(with_doors).value()).View(closed),
                             timed);
  return Figures{{"query_us", query_us}, {"diverted", diverted}, {"without_path", lost}};
}

// Blocks or opens a 3 x 3 square 20 times a second, and asks for paths in between.
absl::StatusOr<Figures> MeasureEdits(Workload& load) {
  constexpr int kEdits = 80;
  constexpr double kSecondsBetween = 0.05;
  WAYFARER_TRY(load.Load());
  spdlog::set_level(spdlog::level::warn);
  server::MapCatalog maps({.build_threads = 2});
  WAYFARER_ASSIGN(auto map, maps.Put("m", test::MapOf(load.rows)));
  PathFinder finder;
  size_t asked = 0;
  const auto ask = [&] {
    const auto& query = load.queries[asked++ % load.queries.size()];
    finder.Find(maps.Get("m").value()->indexed.View(), query.start, query.goal);
  };
  test::Dice dice(1);
  std::vector<double> edit_seconds;
  std::vector<double> resident;
  double asking_seconds = 0;
  for (int i = 0; i < kEdits; ++i) {
    const BitGrid& open = map->indexed.map().open();
    const MapEdit edit = {
        i % 2 == 0 ? MapEdit::Kind::kBlock : MapEdit::Kind::kOpen,
        Rect::At(dice.CellIn(open.width(), open.height()), 3, 3).ClippedTo(open.bounds())};
    const double began = WallSeconds();
    WAYFARER_ASSIGN(map, maps.Edit("m", {edit}));
    ask();
    const double edited = WallSeconds();
    edit_seconds.push_back(edited - began);
    while (WallSeconds() < began + kSecondsBetween) ask();
    asking_seconds += WallSeconds() - edited;
    resident.push_back(ResidentBytes());
  }
  std::ranges::sort(edit_seconds);
  return Figures{{"edit_and_query_wall_ms", 1e3 * edit_seconds[kEdits / 2]},
                 {"query_wall_us", 1e6 * asking_seconds / (asked - kEdits)},
                 {"resident_bytes_midway", resident[kEdits / 2]},
                 {"resident_bytes_at_end", resident.back()}};
}

// Paints patches of the costs 1, 2, 3 and 5 until they have covered the map about once.
absl::StatusOr<Figures> MeasureTerrain(Workload& load) {
  constexpr int kLongestSide = 48;
  WAYFARER_TRY(load.Load());
  test::Dice dice(1);
  test::PlainModel model(load.rows);
  std::vector<MapEdit> patches(4 * model.width() * model.height() / (kLongestSide * kLongestSide));
  for (MapEdit& patch : patches) {
    patch = {MapEdit::Kind::kSetCost, dice.RectIn(model.width(), model.height(), kLongestSide),
             std::array{1.0, 2.0, 3.0, 5.0}[dice.Below(4)]};
    model.SetFactor(patch.rect, patch.cost);
  }
  WAYFARER_ASSIGN(Map map, test::MapOf(load.rows).Edited(patches));
  const double before_build = CpuSeconds();
  const IndexedMap indexed = IndexedMap::Build(std::move(map));
  const double build_seconds = CpuSeconds() - before_build;

  const Queries queries = Queries(load.queries).subspan(0, 200);
  TextbookAStar textbook(indexed.map());
  std::vector<double> costs;
  const double before_textbook = CpuSeconds();
  for (const auto& query : queries) costs.push_back(textbook.CostOf(query.start, query.goal));
  const double textbook_us = 1e6 * (CpuSeconds() - before_textbook) / queries.size();
  PathFinder finder;
  int wrong = 0;
  for (size_t i = 0; i < queries.size(); ++i) {
    const PathResult path = finder.Find(indexed.View(), queries[i].start, queries[i].goal);
    wrong += std::abs(model.CostOf(path.points) - costs[i]) > 1e-6 * costs[i];
  }
  return Figures{{"query_us", MicrosecondsEach(indexed.View(), queries)},
                 {"textbook_astar_us", textbook_us},
                 {"build_cpu_s", build_seconds},
                 {"wrong", wrong}};
}

absl::StatusOr<Figures> MeasureFields(Workload& load) {
  constexpr size_t kSide = 100;
  WAYFARER_TRY(load.Load());
  const IndexedMap indexed = IndexedMap::Build(test::MapOf(load.rows));
  const IndexedView view = indexed.View();
  size_t next = 0;
  const auto next_query = [&] { return load.queries[next++ % load.queries.size()]; };
  PathFinder finder;
  const double matrix = MedianSeconds([&] {
    std::vector<Cell> starts;
    std::vector<Cell> goals;
    while (starts.size() < kSide) {
      starts.push_back(next_query().start);
      goals.push_back(next_query().goal);
    }
    std::vector<double> costs(kSide * kSide);
    ComputeCostMatrix(view, starts, goals, finder, absl::MakeSpan(costs));
  });
  const double flow = MedianSeconds([&] {
    finder.flood().Run(
        {view.map(), view.ground(), view.stored(), {next_query().goal}, Heading::kInward},
        finder.budget());
  });
  return Figures{{"matrix_100x100_ms", 1e3 * matrix}, {"flow_field_ms", 1e3 * flow}};
}

}  // namespace

void AddLivingMapBenchmarks(Command& program) {
  Command closed =
      program.Subcommand("closed", "Finds paths while 20 blocks or doors divert half of them");
  auto& setup = closed.Arguments<ClosedSetup>();
  setup.AddTo(closed);
  closed.Choice("--shape", setup.shape, {"blocks", "doors"},
                "5 x 5 blocks, or doors from wall to wall");
  Reports(closed, [&] { return MeasureClosed(setup); });
  AddWorkloadBenchmark(program, "edits", "Edits a map 20 times a second while it answers paths",
                       MeasureEdits);
  AddWorkloadBenchmark(program, "terrain",
                       "Finds paths over four terrain costs, beside a textbook A*", MeasureTerrain);
  AddWorkloadBenchmark(program, "fields", "Computes cost matrices and whole flow fields",
                       MeasureFields);
}

}  // namespace wayfarer::bench
