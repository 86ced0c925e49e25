#include <gmock/gmock.h>

#include <thread>

#include "server/catalog/follower.h"
#include "server/catalog/map_records.h"
#include "tests/store/stored_maps.h"

namespace wayfarer::server {
namespace {

using ::testing::HasSubstr;

TEST_F(StoredMaps, AgreeWithAModelOnEveryReplicaAndAfterRestarts) {
  test::Dice dice(7);
  std::map<std::string, std::pair<Version, test::Rows>> model;
  std::array<std::optional<Replica>, 3> replicas;
  Version last = 0;
  for (int turn = 0; turn < 400; ++turn) {
    std::optional<Replica>& replica = replicas[dice.Below(replicas.size())];
    if (!replica || dice.Chance(0.05)) replica.emplace(file_);
    ASSERT_EQ(replica->loaded, absl::OkStatus());
    const std::string name(1, 'a' + dice.Below(3));
    const int action = dice.Below(10);
    if (action == 0) {
      ASSERT_EQ(replica->maps.Delete(name).ok(), model.erase(name) == 1);
    } else if (action == 1) {
      ASSERT_EQ(replica->maps.ledger().CatchUp(), absl::OkStatus());
    } else {
      absl::StatusOr<MapCatalog::Pinned> written;
      auto& [version, rows] = model[name];
      if (version == 0 || action == 2) {
        rows = test::NoiseRows(24, 20, 0.2, dice);
        written = replica->maps.Put(name, test::MapOf(rows), version);
      } else {
        const Cell cell = dice.CellIn(24, 20);
        rows[cell.y][cell.x] = '#';
        written = replica->maps.Edit(name, {Blocking(cell)}, version);
      }
      ASSERT_GT(written.value()->version, last);
      version = last = written.value()->version;
    }
    ASSERT_EQ(replica->Content(), model) << "turn " << turn;
  }
}

TEST_F(StoredMaps, KeepEverythingThatAMapIsMadeOf) {
  MapSpec spec = test::SpecOf(test::Rows(40, std::string(40, '.')));
  spec.diagonal = DiagonalRule::kNever;
  spec.doors = {{"gate", Rect::At({3, 3})}};
  spec.links = {{{0, 0}, {9, 9}, 2.5, true}};
  spec.indexed_sizes = {2};
  spec.transform = {{-4, 0.5}, 0.25};
  Replica before(file_);
  before.maps.Put("m", Map::Create(spec).value()).value();
  const auto written = before.maps.Edit("m", {{MapEdit::Kind::kSetCost, Rect::At({5, 6}), 0.3},
                                              Blocking({1, 1}),
                                              Blocking({1, 2}),
                                              {MapEdit::Kind::kOpen, Rect::At({1, 1})}});
  const Replica after(file_);
  const Map& map = after.maps.Get("m").value()->indexed.map();
  EXPECT_EQ(map.terrain().FactorAt({5, 6}), 0.3);
  EXPECT_EQ(EncodeMap(map), EncodeMap(written.value()->indexed.map()));
}

TEST_F(StoredMaps, AnswerWithJumpsAsSoonAsTheyAreLoaded) {
  Replica(file_).maps.Put("m", test::MapOf({"...", ".#."})).value();
  EXPECT_NE(Replica(file_).maps.Get("m").value()->indexed.indexes()[0]->jumps, nullptr);
}

TEST_F(StoredMaps, StoreAnEditAloneAndTheWholeMapOnlyNowAndThen) {
  Replica replica(file_);
  replica.maps.Put("m", test::MapOf(test::Rows(128, std::string(128, '.')))).value();
  const std::string count = "SELECT COUNT(*) FROM wayfarer_records";
  for (int x = 0; x < 64; ++x) replica.maps.Edit("m", {Blocking({x, 0})}).value();
  EXPECT_EQ(Sql(count), "65");
  EXPECT_EQ(Sql(count + " WHERE LENGTH(content) > 16"), "1");
  replica.maps.Edit("m", {Blocking({0, 1})}).value();
  EXPECT_EQ(Sql(count), "1");
  EXPECT_EQ(Replica(file_).Content(), replica.Content());
}

TEST_F(StoredMaps, LoseNoEditOfReplicasThatWriteAtOnce) {
  constexpr int kEdits = 30;
  Replica(file_).maps.Put("m", test::MapOf(test::Rows(2, std::string(kEdits, '.')))).value();
  const auto block_row = [&](int y) {
    Replica replica(file_);
    const Follower follower(**replica.store, {&replica.maps.ledger()});
    for (int x = 0; x < kEdits; ++x) EXPECT_TRUE(replica.maps.Edit("m", {Blocking({x, y})}).ok());
  };
  std::thread other(block_row, 0);
  block_row(1);
  other.join();
  EXPECT_EQ(Replica(file_).Content()["m"],
            std::pair(Version{1 + 2 * kEdits}, test::Rows(2, std::string(kEdits, '#'))));
}

TEST_F(StoredMaps, TellAVersionThatIsYetToArriveFromOneThatIsGone) {
  Replica writer(file_);
  Replica reader(file_);
  const Version version = writer.maps.Put("m", test::MapOf({"."})).value()->version;
  EXPECT_TRUE(absl::IsOutOfRange(reader.maps.Get("m", version).status()));
  Follower follower(**reader.store, {&reader.maps.ledger()});
  ASSERT_TRUE(follower.CatchUpTo(Follower::Clock::now()).ok());
  EXPECT_TRUE(reader.maps.Get("m", version).ok());
  EXPECT_TRUE(absl::IsOutOfRange(reader.maps.Get("m", version + 1).status()));
  ASSERT_TRUE(writer.maps.Delete("m").ok());
  ASSERT_TRUE(follower.CatchUpTo(Follower::Clock::now()).ok());
  EXPECT_TRUE(absl::IsNotFound(reader.maps.Get("m", version).status()));
}

TEST_F(StoredMaps, AreRefusedRatherThanStaleOnAReplicaWithTooLittleMemory) {
  constexpr size_t kLittle = 20'000;
  Replica large(file_);
  large.maps.Put("m", test::MapOf({"."})).value();
  Replica small(file_, kLittle);
  large.maps.Put("m", test::MapOf(test::Rows(500, std::string(500, '.')))).value();
  ASSERT_TRUE(small.maps.ledger().CatchUp().ok());
  EXPECT_TRUE(absl::IsUnavailable(small.maps.Get("m").status()));
  EXPECT_TRUE(absl::IsUnavailable(small.maps.Edit("m", {Blocking({0, 0})}).status()));
  EXPECT_THAT(Replica(file_, kLittle).loaded.ToString(), HasSubstr("more memory"));
  EXPECT_TRUE(small.maps.Put("m", test::MapOf({".."})).ok());
}

TEST_F(StoredMaps, ReachAReplicaOnceItHasRoomForThem) {
  const auto open = [] { return test::MapOf(test::Rows(500, std::string(500, '.'))); };
  Replica large(file_);
  Replica small(file_, 130'000);  // For one of them.
  large.maps.Put("a", open()).value();
  large.maps.Put("b", open()).value();
  ASSERT_TRUE(small.maps.ledger().CatchUp().ok());
  ASSERT_TRUE(small.maps.Get("a").ok());
  ASSERT_TRUE(absl::IsUnavailable(small.maps.Get("b").status()));
  ASSERT_TRUE(large.maps.Delete("a").ok());
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(30);
  while (!small.maps.Get("b").ok() && std::chrono::steady_clock::now() < deadline) {
    ASSERT_TRUE(small.maps.ledger().CatchUp().ok());
  }
  EXPECT_EQ(small.Content(), large.Content());
}

TEST_F(StoredMaps, AreNotWrittenToAStoreThatHasGoneBack) {
  Replica replica(file_);
  replica.maps.Put("m", test::MapOf({"."})).value();
  Sql("UPDATE wayfarer_kinds SET last_version = 0");
  EXPECT_THAT(replica.maps.Put("n", test::MapOf({"."})).status().ToString(),
              HasSubstr("gone back"));
  EXPECT_TRUE(replica.maps.Get("m").ok());
}

}  // namespace
}  // namespace wayfarer::server
