#include <gmock/gmock.h>

#include <csignal>
#include <set>
#include <thread>

#include "clients/cpp/batches.h"
#include "tests/harness/messages.h"
#include "tests/harness/running_server.h"

namespace wayfarer::test {
namespace {

using ::testing::ContainsRegex;
using ::testing::HasSubstr;

class CppClient : public ::testing::Test {
 protected:
  CppClient() {
    server_.PutMap(
        "m", Parsed<v1::Map>(R"(rows: ["..#..", "..#..", "..#.."] doors { name: "d" rect { x: 1 } }
                                           links { start { x: 1 y: 2 } end { x: 3 y: 2 } cost: 1 })"));
  }

  static v1::FindPathRequest Across() {
    return Parsed<v1::FindPathRequest>("map: 'm' start { x: 0 y: 2 } goal { x: 4 y: 2 }");
  }

  template <typename Request>
  void ExpectSameInPieces(const Request& request) {
    const auto whole = server_.client().Call(request);
    ASSERT_TRUE(whole.ok()) << whole.status();
    for (const int piece : {1, 2, 7}) {
      const auto joined = client::CallInPieces(server_.client(), request, piece);
      ASSERT_TRUE(joined.ok()) << joined.status();
      EXPECT_EQ(joined->DebugString(), whole->DebugString());
    }
  }

  RunningServer server_;
};

TEST_F(CppClient, AnswersInTheBackground) {
  v1::FindPathRequest request = Across();
  client::Pending found = client::Client({.address = server_.address()}).Start(request);
  request.set_map("absent");
  client::Pending failed = server_.client().Start(request);
  while (!found.Ready()) std::this_thread::yield();
  EXPECT_EQ(found.Take()->path().cost(), 3);
  EXPECT_EQ(failed.Take().status().code(), absl::StatusCode::kNotFound);
}

TEST_F(CppClient, GivesUpOnAStalledServer) {
  server_.process().Signal(SIGSTOP);
  const client::Client patient = server_.client().WithTimeout(std::chrono::hours(1));
  { const auto dropped = patient.Start(Across()); }
  const absl::Status late =
      patient.WithTimeout(std::chrono::milliseconds(0)).Start(Across()).Take().status();
  server_.process().Signal(SIGCONT);
  EXPECT_EQ(late.code(), absl::StatusCode::kDeadlineExceeded);
  EXPECT_TRUE(patient.Call(Across()).ok());
}

TEST_F(CppClient, SpreadsCallsOverReplicasAndOutlivesOne) {
  RunningServer other;
  other.PutMap("m", Rows{".....", ".....", "....."});
  const client::Client both({.address = "ipv4:" + server_.address() + "," + other.address()});
  const auto cost = [&] { return both.Call(Across()).value().path().cost(); };
  std::set<double> costs;
  for (int i = 0; i < 10'000 && costs.size() < 2; ++i) costs.insert(cost());
  EXPECT_THAT(costs, ::testing::ElementsAre(3, 4));
  other.Kill();
  for (int i = 0; i < 10; ++i) EXPECT_EQ(cost(), 3);
}

TEST_F(CppClient, GivesTheSameAnswersInPieces) {
  const std::string queries = R"(map: "m"
    groups { ends: [0, 0, 4, 0,  2, 2, 0, 0,  4, 1, 0, 1] } groups {}
    groups { ends: [0, 0, 1, 0,  0, 0, 3, 2] view { closed_doors: "d" } })";
  ExpectSameInPieces(Parsed<v1::BatchFindPathsRequest>(queries));
  ExpectSameInPieces(Parsed<v1::BatchFindPathsRequest>(queries + "units: UNITS_WORLD"));
  ExpectSameInPieces(Parsed<v1::BatchCastRaysRequest>(queries));
  ExpectSameInPieces(Parsed<v1::BatchStepAgentsRequest>(R"(
    groups { positions: [0, 0, 2, 0] goals: [5, 0, -5, 0] radii: 0.5 speeds: 1 }
    groups { positions: [1, 1] goals: [4, 4] speeds: 1 })"));
  ASSERT_TRUE(server_.client()
                  .Call(Parsed<v1::PutDomainRequest>(R"(
    name: "d" domain { actions { name: "A" } actions { name: "B" preconditions: "1 > 2" } })"))
                  .ok());
  ExpectSameInPieces(
      Parsed<v1::BatchFindPlansRequest>(R"pb(domain: "d"
                                             agents { tasks: "A()" }
                                             agents { tasks: "B()" }
                                             agents { tasks: [ "A()", "A()" ] })pb"));
  ExpectSameInPieces(Parsed<v1::BatchCheckPlansRequest>(
      R"(domain: "d" agents { actions { name: "A" } } agents { actions { name: "B" } })"));
}

TEST_F(CppClient, SplitsABatchThatIsPastTheLimitOfACall) {
  auto request = Parsed<v1::BatchFindPathsRequest>("map: 'm' groups {}");
  for (int i = 0; i < 70'000; ++i) {
    for (const int number : {0, 0, 0, i % 3}) request.mutable_groups(0)->add_ends(number);
  }
  EXPECT_FALSE(server_.client().Call(request).ok());
  const auto response = client::CallInPieces(server_.client(), request);
  ASSERT_TRUE(response.ok()) << response.status();
  ASSERT_EQ(response->costs_size(), 70'000);
  for (int i = 0; i < 70'000; ++i) ASSERT_EQ(response->costs(i), i % 3);
}

TEST_F(CppClient, HalvesPiecesWhoseAnswersAreTooLarge) {
  server_.PutMap("strip", Rows{std::string(1000, '.')});
  auto request =
      Parsed<v1::BatchFindPathsRequest>("map: 'strip' groups {} options { form: PATH_FORM_CELLS }");
  for (int i = 0; i < 4300; ++i) {
    for (const int number : {0, 0, 999, 0}) request.mutable_groups(0)->add_ends(number);
  }
  EXPECT_EQ(server_.client().Call(request).status().code(), absl::StatusCode::kResourceExhausted);
  const auto response = client::CallInPieces(server_.client(), request, 4300);
  ASSERT_TRUE(response.ok()) << response.status();
  EXPECT_EQ(response->points().cells_size(), 2 * 1000 * 4300);
}

TEST_F(CppClient, NeverJoinsAnswersFromDifferentVersions) {
  RunningServer ahead;
  for (int i = 0; i < 2; ++i) ahead.PutMap("m", Rows{"."});
  const client::Client both({.address = "ipv4:" + server_.address() + "," + ahead.address()});
  std::set<int64_t> versions;
  for (int i = 0; i < 10'000 && versions.size() < 2; ++i) {
    versions.insert(both.Call(Across()).value().map_version());
  }
  const auto request =
      Parsed<v1::BatchFindPathsRequest>("map: 'm' groups { ends: [0, 0, 0, 0, 0, 0, 0, 0] }");
  EXPECT_EQ(client::CallInPieces(both, request, 1).status().code(), absl::StatusCode::kAborted);
}

TEST(MapShow, ImportsAndDraws) {
  const RunningServer server;
  const ScratchFolder folder;
  const std::string file = folder.Write("m.csv", "7,7,7,7,7\n7,7,2,7,7\n7,7,7,7,7\n");
  EXPECT_THAT(server.Cli({"map", "put", "m", file}).err, ContainsRegex("value:2 +1 cell"));
  EXPECT_THAT(server.Cli({"map", "put", "m", file, "--blocked", "value:2"}).out,
              HasSubstr("blocked: value:2, 1 cell\n"));
  EXPECT_EQ(server.Cli({"map", "show", "m", "--jump-points", "--path", "0,0:0,2"}).out,
            "So.o.\n*.#..\nGo.o.\n");
  EXPECT_THAT(server.Cli({"map", "show", "m", "--flow", "0,0"}).out,
              ::testing::StartsWith("54444\n87#"));
  EXPECT_THAT(server.Cli({"map", "show", "m", "--bounds", "1,0"}).out, HasSubstr("jump to 3,0"));

  // What is dark in the picture is the map again.
  const std::string png = folder.PathOf("m.png");
  EXPECT_EQ(server.Cli({"map", "show", "m", "--png", png, "--pixels", "20"}).err, "");
  EXPECT_THAT(server.Cli({"map", "put", "again", png, "--blocked", "value:dark"}).out,
              HasSubstr("20 x 12, 224 open and 16 blocked"));
}

}  // namespace
}  // namespace wayfarer::test
