// A large upload, as a client sees it: how soon it answers, and what its build does to other maps.

#include <algorithm>
#include <thread>

#include "core/grid/map_bits.h"
#include "tests/bench/map_benchmarks.h"
#include "tests/harness/messages.h"
#include "tests/harness/running_server.h"

namespace wayfarer::bench {
namespace {

// Of calls that come one at a time, with pauses in which the server's threads fall asleep. They go
// on in rounds until the map `until_indexed` is, and for `least_rounds` at least.
absl::StatusOr<double> P99Microseconds(const client::Client& client,
                                       const v1::FindPathRequest& request,
                                       const std::string& until_indexed, int least_rounds) {
  constexpr int kCallsPerRound = 100;
  v1::GetMapRequest status;
  status.set_name(until_indexed);
  std::vector<double> times;
  for (bool indexed = false; least_rounds-- > 0 || !indexed;) {
    for (int call = 0; call < kCallsPerRound; ++call) {
      std::this_thread::sleep_for(std::chrono::microseconds(300));
      const double began = WallSeconds();
      WAYFARER_TRY(client.Call(request).status());
      times.push_back(WallSeconds() - began);
    }
    WAYFARER_ASSIGN(const auto reply, client.Call(status));
    indexed = reply.info().indexed();
  }
  std::ranges::sort(times);
  return 1e6 * times[times.size() * 99 / 100];
}

absl::StatusOr<Figures> MeasureUpload(Workload& load) {
  WAYFARER_TRY(load.Load());
  test::RunningServer server;
  const client::Client& client = server.client();
  test::Dice dice(2);
  server.PutMap("other", test::GameRows(256, 256, dice));
  const auto other = test::Parsed<v1::FindPathRequest>(
      "map: 'other' start {} goal { x: 255 y: 255 } options { snap: true }");
  WAYFARER_ASSIGN(const double idle_p99, P99Microseconds(client, other, "other", 30));

  v1::PutMapRequest put;
  put.set_name("m");
  v1::PackedCells& packed = *put.mutable_map()->mutable_packed();
  packed.set_width(load.rows[0].size());
  packed.set_height(load.rows.size());
  packed.set_blocked(BlockedBits(test::SpecOf(load.rows).open));
  const double began = WallSeconds();
  WAYFARER_TRY(client.Call(put).status());
  WAYFARER_TRY(client.Call(PathRequest("m", load.queries[0])).status());
  const double first_answer = WallSeconds() - began;
  WAYFARER_ASSIGN(const double busy_p99, P99Microseconds(client, other, "m", 1));
  WAYFARER_ASSIGN(const v1::MapInfo info, client.WaitUntilIndexed("m"));
  const double indexed = WallSeconds() - began;
  const auto skipped =
      std::ranges::count(info.indexes(), v1::INDEX_STATE_SKIPPED, &v1::IndexInfo::state);
  return Figures{{"first_answer_wall_s", first_answer},
                 {"indexed_wall_s", indexed},
                 {"skipped_indexes", skipped},
                 {"index_bytes", info.memory_bytes()},
                 {"peak_resident_bytes", PeakResidentBytes(server.process().pid())},
                 {"other_idle_p99_wall_us", idle_p99},
                 {"other_busy_p99_wall_us", busy_p99}};
}

}  // namespace

void AddUploadBenchmark(Command& program) {
  AddWorkloadBenchmark(program, "upload", "Uploads a large map to a server that answers on another",
                       MeasureUpload);
}

}  // namespace wayfarer::bench
