#include "server/catalog/map_catalog.h"

#include <gmock/gmock.h>

#include <atomic>

#include "core/path/path_finder.h"
#include "tests/support/map_makers.h"

namespace wayfarer::server {
namespace {

using test::MapOf;
using ::testing::HasSubstr;

IndexKind Serving(const MapCatalog::Pinned& map) { return map->indexed.View().index().serving(); }

TEST(MapCatalog, AnswersAtOnceAndIndexesInTheBackground) {
  MapCatalog maps({.build_threads = 2});
  const MapCatalog::Pinned written = maps.Put("m", MapOf({"..", ".#"})).value();
  maps.WaitUntilIndexed();
  const MapCatalog::Pinned indexed = maps.Get("m").value();
  EXPECT_EQ(Serving(written), IndexKind::kJumps);
  EXPECT_EQ(Serving(indexed), IndexKind::kLabels);
  EXPECT_EQ(indexed->version, written->version);
  EXPECT_FALSE(maps.Describe(*written).indexed());
  EXPECT_TRUE(maps.Describe(*indexed).indexed());
}

TEST(MapCatalog, NeverUsesAVersionTwice) {
  MapCatalog maps({});
  const Version first = maps.Put("m", MapOf({"."}), 0).value()->version;
  EXPECT_TRUE(absl::IsAborted(maps.Put("m", MapOf({"."}), 0).status()));
  EXPECT_TRUE(absl::IsAborted(maps.Delete("m", first + 1)));
  EXPECT_TRUE(maps.Delete("m", first).ok());
  EXPECT_TRUE(absl::IsAborted(maps.Delete("m", first)));
  EXPECT_TRUE(absl::IsNotFound(maps.Delete("m")));
  EXPECT_GT(maps.Put("m", MapOf({"."})).value()->version, first);
}

// Left to run, these builds would take about a minute.
TEST(MapCatalog, DeletingAMapEndsItsBuildButNotItsReaders) {
  MapCatalog maps({.build_threads = 2, .memory_bytes = size_t{4} << 30});
  test::Dice dice(1);
  const MapCatalog::Pinned pinned =
      maps.Put("m", MapOf(test::NoiseRows(500, 500, 0.2, dice))).value();
  while (maps.Describe(*maps.Get("m").value()).indexes(2).state() == v1::INDEX_STATE_PENDING) {
    std::this_thread::yield();
  }
  ASSERT_TRUE(maps.Delete("m").ok());
  maps.WaitUntilIndexed();
  EXPECT_THAT(maps.List(), testing::IsEmpty());
  const Cell cell = dice.SetCellOf(pinned->indexed.map().open());
  EXPECT_EQ(PathFinder().Find(pinned->indexed.View(), cell, cell).outcome, PathOutcome::kFound);
}

TEST(MapCatalog, SkipsWhatDoesNotFitAndRefusesMapsPastItsMemory) {
  MapCatalog maps({.memory_bytes = 1 << 20});
  test::Dice dice(1);
  ASSERT_TRUE(maps.Put("m", MapOf(test::NoiseRows(100, 100, 0.1, dice))).ok());
  maps.WaitUntilIndexed();
  const v1::MapInfo info = maps.Describe(*maps.Get("m").value());
  EXPECT_EQ(info.serving(), v1::INDEX_KIND_JUMPS);
  EXPECT_THAT(info.serving_reason(), HasSubstr("hub labels skipped"));
  EXPECT_TRUE(absl::IsResourceExhausted(
      maps.Put("m", Map::Create({.open = BitGrid(4096, 4096)}).value()).status()));
  EXPECT_EQ(maps.Get("m").value()->version, info.version());
}

TEST(MapCatalog, BuildsWhatLackedMemoryOnceThereIsRoom) {
  MapCatalog maps({.memory_bytes = 8 << 20});
  test::Dice dice(1);
  const auto serving = [&] {
    maps.WaitUntilIndexed();
    return Serving(maps.Get("m").value());
  };
  int ballast = 0;
  while (
      maps.Put(std::to_string(ballast), Map::Create({.open = BitGrid(1000, 1000)}).value()).ok()) {
    ++ballast;
  }
  ASSERT_TRUE(maps.Delete(std::to_string(--ballast)).ok());
  ASSERT_TRUE(maps.Put("m", MapOf(test::GameRows(60, 60, dice))).ok());
  ASSERT_LT(serving(), IndexKind::kBounds);
  for (int i = 0; i < ballast; ++i) ASSERT_TRUE(maps.Delete(std::to_string(i)).ok());
  EXPECT_EQ(serving(), IndexKind::kLabels);
}

TEST(MapCatalog, ReadersSeeWholeVersionsWhileMapsAlternateAndRebuild) {
  MapCatalog maps({.build_threads = 2, .settle_time = {}});
  const test::Rows winding = test::SerpentineRows(20, 21);
  const Version first = maps.Put("m", MapOf(winding)).value()->version;
  std::atomic<bool> done = false;
  std::array<std::jthread, 8> readers;
  for (int count = 0; std::jthread & reader : readers) {
    reader = std::jthread([&, size = 1 + count++ % 2] {
      for (PathFinder finder; !done; std::this_thread::yield()) {
        const MapCatalog::Pinned map = maps.Get("m").value();
        const double cost = (map->version - first) % 2 == 1 ? 19 : size == 1 ? 209 : 0;
        const PathResult path =
            finder.Find(map->indexed.View({.agent_size = size}), {0, 0}, {0, 19});
        ASSERT_EQ(path.cost, cost);
      }
    });
  }
  for (int round = 0; round < 40; ++round) {
    EXPECT_TRUE(maps.Edit("m", {{MapEdit::Kind::kOpen, {0, 0, 20, 21}}}).ok());
    EXPECT_TRUE(maps.Put("m", MapOf(winding)).ok());
    if (round % 10 == 0) maps.WaitUntilIndexed();
  }
  done = true;
}

}  // namespace
}  // namespace wayfarer::server
