// Index builds and path queries, in process.

#include <cmath>

#include "core/path/cost_matrix.h"
#include "core/path/navigator.h"
#include "server/runtime/machine.h"
#include "server/runtime/thread_pool.h"
#include "tests/bench/map_benchmarks.h"
#include "tests/support/plain_model.h"

namespace wayfarer::bench {
namespace {

struct PathSetup : Workload {
  std::string max_index = "labels";
  int threads = server::ReadMachine().cores;
};

// Queries whose path is not legal, or not as long as the finder or the scenario says.
int CountWrong(const Workload& load, const IndexedView& view) {
  constexpr double kScenarioRounding = 0.006;
  const test::PlainModel model(load.rows);
  PathFinder finder;
  return std::ranges::count_if(load.queries, [&](const client::ScenarioRow& query) {
    const PathResult path = finder.Find(view, query.start, query.goal);
    return path.outcome != PathOutcome::kFound || path.points.front() != query.start ||
           path.points.back() != query.goal ||
           std::abs(model.CostOf(path.points) - path.cost) > 1e-6 * path.cost ||
           (query.length >= 0 && std::abs(path.cost - query.length) > kScenarioRounding);
  });
}

absl::StatusOr<Figures> MeasurePaths(PathSetup& setup) {
  WAYFARER_TRY(setup.Load());
  if (setup.threads < 1) return Invalid("--threads: is %d; at least 1 is needed", setup.threads);
  const IndexKind most = setup.max_index == "jumps"    ? IndexKind::kJumps
                         : setup.max_index == "bounds" ? IndexKind::kBounds
                                                       : IndexKind::kLabels;
  server::ThreadPool pool({.name = "build", .threads = setup.threads - 1});
  server::PoolWorkers workers(pool, setup.threads);
  // What a server with default settings allows the first index of its first map.
  BuildContext context{.workers = workers,
                       .max_bytes = server::ReadMachine().memory_bytes * 3 / 16};
  Map map = test::MapOf(setup.rows);
  const double open_cells = map.open().Count();
  const double cpu_before = CpuSeconds();
  const double wall_before = WallSeconds();
  const IndexedMap indexed = IndexedMap::Build(std::move(map), context, most);
  const double build_cpu = CpuSeconds() - cpu_before;
  const double build_wall = WallSeconds() - wall_before;

  const IndexedView view = indexed.View();
  std::vector<Query> queries;
  for (const client::ScenarioRow& row : setup.queries) queries.push_back({row.start, row.goal});
  Navigator navigator;
  size_t points = 0;
  const double one_by_one = MedianSeconds([&] {
    points = 0;
    for (const Query& query : queries) {
      points += navigator.finder().Find(view, query.start, query.goal).points.size();
    }
  });
  const double batched = MedianSeconds(
      [&] { navigator.FindEach(view, queries, {}, [](const Route&) { return true; }); });
  return Figures{{"query_us", 1e6 * one_by_one / queries.size()},
                 {"batched_query_us", 1e6 * batched / queries.size()},
                 {"points", 1.0 * points / queries.size()},
                 {"build_cpu_s", build_cpu},
                 {"build_wall_s", build_wall},
                 {"index_bytes", indexed.bytes()},
                 {"bytes_per_open_cell", indexed.bytes() / open_cells},
                 {"wrong", CountWrong(setup, view)}};
}

}  // namespace

void AddPathBenchmarks(Command& program) {
  Command path =
      program.Subcommand("path", "Builds a map's indexes and finds whole paths, in process");
  auto& setup = path.Arguments<PathSetup>();
  setup.AddTo(path);
  path.Choice("--max-index", setup.max_index, {"jumps", "bounds", "labels"},
              "The last index to build")
      .Optional("--threads", setup.threads, "Threads for the build");
  Reports(path, [&] { return MeasurePaths(setup); });
  AddLivingMapBenchmarks(program);
  AddUploadBenchmark(program);
}

}  // namespace wayfarer::bench
