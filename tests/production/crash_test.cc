#include <gmock/gmock.h>

#include <atomic>
#include <csignal>
#include <fstream>
#include <thread>

#include "core/status.h"
#include "tests/production/rig.h"

namespace wayfarer::test {
namespace {

using ::testing::HasSubstr;

// Writes one map or domain again and again, and knows what a restart may show of it: what was last
// acknowledged, or the one write that was under way.
class Writer {
 public:
  Writer(int number, bool domain) : name_(std::to_string(number)), domain_(domain), dice_(number) {}

  const std::vector<int64_t>& versions() const { return versions_; }

  void Check(const client::Client& client) {
    const State found = Read(client);
    if (found.version != known_.version && under_way_ && found.content == *under_way_) {
      Acknowledge(found);
    }
    ASSERT_EQ(found.version, known_.version) << name_;
    ASSERT_TRUE(found.content == known_.content) << name_;
    under_way_.reset();
  }

  void WriteUntil(const std::atomic<bool>& stop, const client::Client& client) {
    while (!stop) {
      const absl::StatusOr<int64_t> version = domain_ ? WriteDomain(client) : WriteMap(client);
      if (!version.ok()) {
        EXPECT_TRUE(stop || absl::IsDeadlineExceeded(version.status())) << version.status();
        return;
      }
      Acknowledge({*version, *std::exchange(under_way_, std::nullopt)});
    }
  }

 private:
  struct State {
    int64_t version = 0;  // 0, with no content, if there is no such item.
    Rows content;
  };

  void Acknowledge(State state) {
    if (state.version != 0) versions_.push_back(state.version);
    known_ = std::move(state);
  }

  State Read(const client::Client& client) const {
    if (domain_) {
      v1::GetDomainRequest request;
      request.set_name(name_);
      const auto got = client.Call(request);
      if (absl::IsNotFound(got.status())) return {};
      return {got.value().info().version(), {got->hddl()}};
    }
    v1::GetMapRequest request;
    request.set_name(name_);
    request.set_content(v1::MAP_CONTENT_ROWS);
    const auto got = client.Call(request);
    if (absl::IsNotFound(got.status())) return {};
    return {got.value().info().version(), {got->map().rows().begin(), got->map().rows().end()}};
  }

  absl::StatusOr<int64_t> WriteDomain(const client::Client& client) {
    const v1::PutDomainRequest request = DomainOf(name_, dice_.Below(1'000'000));
    under_way_ = {request.hddl()};
    WAYFARER_ASSIGN(const auto response, client.Call(request));
    return response.info().version();
  }

  absl::StatusOr<int64_t> WriteMap(const client::Client& client) {
    constexpr int kSide = 200;  // A map spans several pages of the store.
    if (known_.version == 0 || dice_.Chance(0.2)) {
      under_way_ = NoiseRows(kSide, kSide, 0.002, dice_);
      WAYFARER_ASSIGN(const auto response, client.Call(PutOf(name_, *under_way_)));
      return response.info().version();
    }
    if (dice_.Chance(0.05)) {
      v1::DeleteMapRequest request;
      request.set_name(name_);
      under_way_ = Rows();
      WAYFARER_TRY(client.Call(request).status());
      return 0;
    }
    v1::EditMapRequest request;
    under_way_ = known_.content;
    for (int i = 0; i < 3; ++i) {
      const Cell cell = dice_.CellIn(kSide, kSide);
      (*under_way_)[cell.y][cell.x] = '#';
      request.MergeFrom(BlockOf(name_, cell));
    }
    WAYFARER_ASSIGN(const auto response, client.Call(request));
    return response.info().version();
  }

  const std::string name_;
  const bool domain_;
  Dice dice_;
  State known_;
  std::optional<Rows> under_way_;
  std::vector<int64_t> versions_;
};

void KillAgainAndAgain(const std::string& store, int rounds) {
  std::array writers = {Writer(1, false), Writer(2, false), Writer(3, true)};
  Dice dice(4);
  for (int round = 0; round <= rounds; ++round) {
    Process server({Program("wayfarer-server"), "--listen", "127.0.0.1:0", "--store", store,
                    "--max-index", "jumps"});
    const std::string address = AddressOf(server);
    const client::Client reader({.address = address});
    for (Writer& writer : writers) ASSERT_NO_FATAL_FAILURE(writer.Check(reader)) << round;
    // A call that starts just after the kill waits this long.
    const client::Client client({.address = address, .timeout = std::chrono::milliseconds(500)});
    std::atomic<bool> stop = false;
    std::vector<std::jthread> threads;
    threads.reserve(writers.size());
    for (Writer& writer : writers) threads.emplace_back([&] { writer.WriteUntil(stop, client); });
    std::this_thread::sleep_for(std::chrono::microseconds(dice.Between(2'000, 60'000)));
    stop = true;
    server.Signal(SIGKILL);
  }
  for (const Writer& writer : writers) {
    EXPECT_GT(writer.versions().size(), rounds / 10);
    EXPECT_TRUE(std::ranges::adjacent_find(writer.versions(), std::greater_equal()) ==
                writer.versions().end());
  }
  std::vector<int64_t> used_twice;
  std::ranges::set_intersection(writers[0].versions(), writers[1].versions(),
                                std::back_inserter(used_twice));
  EXPECT_THAT(used_twice, ::testing::IsEmpty());
  std::cout << rounds << " kills among "
            << writers[0].versions().size() + writers[1].versions().size() +
                   writers[2].versions().size()
            << " writes\n";
}

TEST(Crashes, LoseNothingInAFile) {
  const ScratchFolder folder;
  KillAgainAndAgain(folder.PathOf("store"), 100);
}

TEST(Crashes, LoseNothingInPostgres) {
  if (!Postgres::IsInstalled()) GTEST_SKIP() << "needs PostgreSQL";
  const Postgres database;
  KillAgainAndAgain(database.url(), 30);
}

TEST(FullDisk, FailsTheWriteAndNothingElse) {
  // A small file system, in namespaces that only the servers enter.
  const ScratchFolder folder;
  const std::string disk = folder.PathOf("");
  Process holder({"unshare", "--map-root-user", "--mount", "sh", "-c",
                  R"(mount -t tmpfs -o size=2m none "$0" && echo up && exec sleep 600)", disk});
  ASSERT_TRUE(Eventually([&] { return !holder.out().empty() || !holder.Running(); }));
  if (!holder.Running()) GTEST_SKIP() << "needs user namespaces: " << holder.err();
  const std::string pid = std::to_string(holder.pid());
  const std::string ballast = "/proc/" + pid + "/root" + disk + "ballast";
  std::optional<Process> server;
  const auto restart = [&] {
    server.emplace(Words{"nsenter", "--target", pid, "--user", "--mount", "--preserve-credentials",
                         Program("wayfarer-server"), "--listen", "127.0.0.1:0", "--store",
                         disk + "store", "--max-index", "jumps"});
    return client::Client({.address = AddressOf(*server)});
  };
  const Rows large(600, std::string(600, '.'));
  const auto expect_only_writes_to_fail = [&](const client::Client& client) {
    const absl::Status refused = client.Call(PutOf("m", large)).status();
    EXPECT_TRUE(absl::IsResourceExhausted(refused)) << refused;
    EXPECT_THAT(refused.ToString(), HasSubstr("disk is full"));
    EXPECT_TRUE(client.CheckHealth().ok());
    const auto found = client.Call(PathOf("m", {0, 0}, {2, 0})).value();
    EXPECT_EQ(found.path().cost(), 4);
    EXPECT_EQ(found.map_version(), 1);
  };

  client::Client client = restart();
  ASSERT_TRUE(client.Call(PutOf("m", {".#.", "..."})).ok());
  ASSERT_FALSE(std::ofstream(ballast) << std::string(4 << 20, 'x'));
  expect_only_writes_to_fail(client);
  client = restart();
  expect_only_writes_to_fail(client);

  std::filesystem::remove(ballast);
  EXPECT_EQ(client.Call(PutOf("m", large)).value().info().version(), 2);
  EXPECT_EQ(restart().Call(PathOf("m", {0, 0}, {599, 0})).value().path().cost(), 599);
}

}  // namespace
}  // namespace wayfarer::test
