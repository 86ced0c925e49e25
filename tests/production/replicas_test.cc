#include <gmock/gmock.h>

#include <atomic>
#include <map>
#include <mutex>
#include <thread>

#include "tests/production/rig.h"
#include "tests/support/plain_model.h"

namespace wayfarer::test {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

class Replicas : public ::testing::Test {
 protected:
  void SetUp() override {
    if (!Postgres::IsInstalled() || !IsInstalled("curl")) {
      GTEST_SKIP() << "needs PostgreSQL and curl";
    }
    database_.emplace();
  }

  // Stops the replica first if it runs.
  RunningServer& Start(int i, const char* drain_notice = "0") {
    return replicas_[i].emplace(Words{"--listen", OwnHost(i + 1) + ":25001", "--metrics-listen",
                                      OwnHost(i + 1) + ":9464", "--store", database_->url(),
                                      "--drain-notice-seconds", drain_notice});
  }

  double PathsOn(int i) {
    return MetricOf(replicas_[i]->process(),
                    R"(wayfarer_calls_total{method="FindPath",code="OK"})");
  }

  std::optional<Postgres> database_;
  std::array<std::optional<RunningServer>, 3> replicas_;
};

TEST_F(Replicas, ShareTheirWrites) {
  const client::Client& a = Start(0).client();
  const client::Client& b = Start(1).client();
  int64_t version = a.Call(PutOf("m", Rows(40, std::string(40, '.')))).value().info().version();
  EXPECT_EQ(b.Call(PathOf("m", {0, 0}, {1, 1})).value().map_version(), version);
  for (int x = 0; x < 40; ++x) {
    const bool a_writes = x % 3 == 0;
    version = (a_writes ? a : b).Call(BlockOf("m", {x, 5})).value().info().version();
    const auto found = (a_writes ? b : a).Call(PathOf("m", {0, 0}, {x, 5}, version)).value();
    ASSERT_EQ(found.path().outcome(), v1::PATH_OUTCOME_GOAL_BLOCKED);
  }
  EXPECT_TRUE(absl::IsOutOfRange(a.Call(PathOf("m", {0, 0}, {1, 1}, version + 1)).status()));

  v1::GetDomainRequest get;
  get.set_name("d");
  for (int mark = 0; mark < 5; ++mark) {
    get.set_min_version(a.Call(DomainOf("d", mark)).value().info().version());
    EXPECT_EQ(b.Call(get).value().hddl(), DomainOf("d", mark).hddl());
  }

  v1::DeleteMapRequest deletion;
  deletion.set_name("m");
  ASSERT_TRUE(a.Call(deletion).ok());
  EXPECT_TRUE(Eventually([&] { return b.Call(v1::ListMapsRequest()).value().maps().empty(); }));
  EXPECT_GT(b.Call(PutOf("m", {"."})).value().info().version(), version);
}

TEST_F(Replicas, AnswerWithoutTheirDatabaseAndCatchUpLater) {
  const client::Client& a = Start(0).client();
  const client::Client& b = Start(1).client();
  ASSERT_TRUE(a.Call(PutOf("m", {"...", "..."})).ok());
  const v1::FindPathRequest across = PathOf("m", {0, 0}, {2, 0});
  ASSERT_EQ(b.Call(across).value().path().cost(), 2);

  database_->Crash();
  EXPECT_EQ(b.Call(across).value().path().cost(), 2);
  EXPECT_TRUE(b.CheckHealth().ok());
  EXPECT_THAT(a.Call(BlockOf("m", {1, 0})).status().ToString(),
              HasSubstr("UNAVAILABLE: the PostgreSQL store is unavailable"));
  EXPECT_TRUE(absl::IsNotFound(b.Call(PathOf("other", {0, 0}, {1, 1})).status()));
  EXPECT_TRUE(absl::IsUnavailable(b.Call(PathOf("m", {0, 0}, {1, 1}, 2)).status()));
  EXPECT_EQ(MetricOf(replicas_[1]->process(), "wayfarer_store_up"), 0);
  Process late(
      {Program("wayfarer-server"), "--listen", "127.0.0.1:0", "--store", database_->url()});
  ASSERT_TRUE(Eventually([&] { return !late.err().empty(); }));
  EXPECT_THAT(late.err(), HasSubstr("waiting: the PostgreSQL store is unavailable"));

  database_->Start();
  EXPECT_EQ(a.Call(BlockOf("m", {1, 0})).value().info().version(), 2);
  EXPECT_TRUE(Eventually([&] { return b.Call(across).value().path().cost() == 4; }));
  const client::Client third({.address = AddressOf(late)});
  EXPECT_EQ(third.Call(PathOf("m", {0, 0}, {2, 0}, 2)).value().path().cost(), 4);
  EXPECT_THAT(late.err() + replicas_[0]->process().err(), Not(HasSubstr("secret")));
}

TEST_F(Replicas, RefuseADatabaseThatTheyCannotUse) {
  const auto failure = [](const std::string& url) {
    return RunToEnd({Program("wayfarer-server"), "--listen", "127.0.0.1:0", "--store", url}).err;
  };
  EXPECT_THAT(failure(database_->url() + "_other"), HasSubstr("does not exist"));
  Start(0);
  RunToEnd({"psql", database_->url(), "-c", "UPDATE wayfarer_format SET format = 2"});
  EXPECT_THAT(failure(database_->url()), HasSubstr("from a newer Wayfarer"));
}

// Queries that each demand the last acknowledged edit, checked at the end against the plain model
// of the version that answered.
class SteadyLoad {
 public:
  explicit SteadyLoad(const client::Client& client) : client_(client) {
    Dice dice(1);
    const Rows rows = NoiseRows(kSide, kSide, 0.1, dice);
    acknowledged_ = client.Call(PutOf("m", rows)).value().info().version();
    maps_[acknowledged_] = rows;
    threads_.emplace_back(&SteadyLoad::Edit, this);
    for (int seed = 0; seed < 4; ++seed) threads_.emplace_back(&SteadyLoad::Ask, this, seed);
  }
  ~SteadyLoad() { stop_ = true; }

  int64_t acknowledged() const { return acknowledged_; }

  // Without the database, only the replica that took the very last edit is sure to have it.
  void DemandNoNewerEdits() { most_demanded_ = acknowledged(); }

  void StopAndCheck() {
    stop_ = true;
    threads_.clear();
    for (const auto& [start, goal, reply] : answers_) {
      ASSERT_TRUE(maps_.contains(reply.map_version()));
      const PlainModel model(maps_[reply.map_version()]);
      const double cost =
          model.Fits(start) ? model.CostsFrom(start)[model.PlaceOf(goal)] : kInfinity;
      ASSERT_EQ(reply.path().outcome() == v1::PATH_OUTCOME_FOUND, cost < kInfinity);
      if (cost < kInfinity) {
        ASSERT_NEAR(reply.path().cost(), cost, 1e-4);
      }
    }
    std::cout << answers_.size() << " answers on " << maps_.size() << " versions\n";
  }

 private:
  static constexpr int kSide = 20;

  // Each is a whole map under an expected version, so it is safe to send again when its fate is
  // unknown.
  void Edit() {
    Dice dice(2);
    while (!stop_) {
      std::this_thread::sleep_for(std::chrono::milliseconds(50));
      const Rows& rows = maps_[acknowledged_ + 1] = NoiseRows(kSide, kSide, 0.1, dice);
      v1::PutMapRequest request = PutOf("m", rows);
      request.set_expected_version(acknowledged_);
      absl::Status status;
      Eventually([&] { return !absl::IsUnavailable(status = client_.Call(request).status()); });
      ASSERT_TRUE(status.ok() || absl::IsAborted(status)) << status;
      ++acknowledged_;
    }
  }

  void Ask(int seed) {
    for (Dice dice(seed); !stop_; std::this_thread::sleep_for(std::chrono::milliseconds(2))) {
      const Cell start = dice.CellIn(kSide, kSide);
      const Cell goal = dice.CellIn(kSide, kSide);
      const int64_t least = std::min<int64_t>(acknowledged_, most_demanded_);
      const auto reply = client_.Call(PathOf("m", start, goal, least));
      ASSERT_TRUE(reply.ok()) << reply.status();
      ASSERT_GE(reply->map_version(), least);
      const std::lock_guard lock(answer_mutex_);
      answers_.emplace_back(start, goal, *reply);
    }
  }

  const client::Client& client_;
  std::atomic<bool> stop_ = false;
  std::atomic<int64_t> acknowledged_ = 0;
  std::atomic<int64_t> most_demanded_ = INT64_MAX;
  std::map<int64_t, Rows> maps_;
  std::mutex answer_mutex_;
  std::vector<std::tuple<Cell, Cell, v1::FindPathResponse>> answers_;
  std::vector<std::jthread> threads_;
};

TEST_F(Replicas, AreRestartedInTurnBehindHaproxyWithoutAFailedQuery) {
  if (!IsInstalled("haproxy")) GTEST_SKIP() << "needs HAProxy";
  constexpr char kDrainNotice[] = "1";
  Words addresses = {"BALANCER=" + OwnHost() + ":25000"};
  for (int i = 0; i < 3; ++i) {
    addresses.push_back("REPLICA_" + std::to_string(i + 1) + "=" +
                        Start(i, kDrainNotice).address());
  }
  Process haproxy({"haproxy", "-db", "-f", "deploy/compose/haproxy.cfg"}, addresses);
  const client::Client client({.address = OwnHost() + ":25000"});
  SteadyLoad load(client);
  const auto all_carry_traffic = [&] {
    const int64_t version = load.acknowledged();
    const std::array before = {PathsOn(0), PathsOn(1), PathsOn(2)};
    return Eventually([&] {
      return load.acknowledged() > version + 2 && PathsOn(0) > before[0] + 50 &&
             PathsOn(1) > before[1] + 50 && PathsOn(2) > before[2] + 50;
    });
  };

  ASSERT_TRUE(all_carry_traffic()) << haproxy.err();
  for (int i = 0; i < 3; ++i) {
    Start(i, kDrainNotice);
    ASSERT_TRUE(all_carry_traffic()) << "after the restart of " << i;
  }
  for (int i = 0; i < 3; ++i) {
    replicas_[i]->Kill();
    Start(i);
    ASSERT_TRUE(all_carry_traffic()) << "after the crash of " << i;
  }
  load.DemandNoNewerEdits();
  ASSERT_TRUE(all_carry_traffic());
  database_->Crash();
  std::this_thread::sleep_for(std::chrono::seconds(2));
  database_->Start();
  ASSERT_TRUE(all_carry_traffic()) << "after the crash of the database";
  load.StopAndCheck();
}

}  // namespace
}  // namespace wayfarer::test
