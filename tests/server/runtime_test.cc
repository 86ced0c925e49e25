#include <gmock/gmock.h>

#include <atomic>
#include <fstream>
#include <latch>

#include "core/path/path_finder.h"
#include "server/runtime/machine.h"
#include "server/runtime/thread_pool.h"
#include "tests/support/map_makers.h"

namespace wayfarer::server {
namespace {

TEST(ThreadPool, RefusesPastItsQueueAndFinishesWhatItTook) {
  std::atomic<int> finished = 0;
  std::latch started(1);
  std::latch released(1);
  {
    ThreadPool pool({.name = "test", .threads = 1, .max_queued = 2});
    ASSERT_TRUE(pool.TrySubmit([&] {
      started.count_down();
      released.wait();
    }));
    started.wait();
    EXPECT_TRUE(pool.TrySubmit([&] { ++finished; }));
    EXPECT_TRUE(pool.TrySubmit([&] { ++finished; }));
    EXPECT_FALSE(pool.TrySubmit([&] { ++finished; }));
    released.count_down();
  }
  EXPECT_EQ(finished, 2);
}

TEST(PoolWorkers, RunEachItemOnceEvenFromInsideTheirPool) {
  ThreadPool pool({.name = "test", .threads = 3});
  PoolWorkers workers(pool, 4);
  std::vector<int> runs(40 * 50);
  workers.ForEach(40, [&](size_t outer, int) {
    std::array<int, 4> by_worker{};
    workers.ForEach(50, [&](size_t inner, int worker) {
      ++runs[outer * 50 + inner];
      ++by_worker.at(worker);
    });
    EXPECT_EQ(by_worker[0] + by_worker[1] + by_worker[2] + by_worker[3], 50);
  });
  EXPECT_THAT(runs, testing::Each(1));
}

TEST(PoolWorkers, LeaveTheLastThreadIdleWhileThereIsTraffic) {
  Traffic traffic;
  ThreadPool pool({.name = "test", .threads = 2});
  PoolWorkers workers(pool, 3, &traffic);
  // Each of the first items waits for the others, so that so many threads must take part.
  const auto items_by_worker = [&](int threads) {
    std::latch together(threads);
    std::array<int, 3> items{};
    workers.ForEach(10'000, [&](size_t item, int worker) {
      if (std::cmp_less(item, threads)) together.arrive_and_wait();
      ++items.at(worker);
    });
    return items;
  };
  traffic.Note(Traffic::Clock::time_point::max());
  EXPECT_THAT(items_by_worker(2), testing::ElementsAre(testing::Gt(0), testing::Gt(0), 0));
  traffic.Note(Traffic::Clock::now() - std::chrono::seconds(1));
  EXPECT_THAT(items_by_worker(3), testing::Each(testing::Gt(0)));
}

TEST(PoolWorkers, BuildIndexesThatGiveTheSamePointsAsOneThreadsDo) {
  test::Dice dice(1);
  const Map map = test::MapOf(test::GameRows(120, 120, dice));
  ThreadPool pool({.name = "test", .threads = 2});
  PoolWorkers workers(pool, 3);
  std::array<PathFinder, 2> finders;
  for (const IndexKind most : {IndexKind::kBounds, IndexKind::kLabels}) {
    BuildContext context{workers};
    const IndexedMap parallel = IndexedMap::Build(map, context, most);
    const IndexedMap serial = IndexedMap::Build(map, most);
    ASSERT_EQ(parallel.View().index().serving(), most);
    EXPECT_EQ(parallel.bytes(), serial.bytes());
    for (int i = 0; i < 1000; ++i) {
      const Cell start = dice.SetCellOf(map.open());
      const Cell goal = dice.SetCellOf(map.open());
      ASSERT_EQ(finders[0].Find(parallel.View(), start, goal).points,
                finders[1].Find(serial.View(), start, goal).points);
    }
  }
}

TEST(Machine, FollowsTheTightestQuotaOfAContainer) {
  const std::filesystem::path root =
      testing::TempDir() + "wayfarer-machine-" + std::to_string(getpid());
  const auto write = [&](const std::string& file, const std::string& text) {
    std::filesystem::create_directories((root / file).parent_path());
    std::ofstream(root / file) << text;
  };
  write("proc/self/cgroup", "0::/pods/ours\n");
  write("sys/fs/cgroup/pods/memory.max", "1000000\n");
  write("sys/fs/cgroup/pods/cpu.max", "max 100000\n");
  write("sys/fs/cgroup/pods/ours/memory.max", "max\n");
  write("sys/fs/cgroup/pods/ours/cpu.max", "50000 100000\n");
  const Machine machine = ReadMachine(root);
  std::filesystem::remove_all(root);
  EXPECT_EQ(machine.cores, 1);
  EXPECT_EQ(machine.memory_bytes, 1000000);
}

}  // namespace
}  // namespace wayfarer::server
