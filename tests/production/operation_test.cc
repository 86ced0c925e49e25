#include <gmock/gmock.h>

#include <csignal>
#include <deque>
#include <future>

#include "absl/strings/str_split.h"
#include "nlohmann/json.hpp"
#include "server/store/store.h"
#include "tests/harness/raw_channel.h"
#include "tests/production/rig.h"

namespace wayfarer::test {
namespace {

using ::testing::HasSubstr;

TEST(Metrics, CountCallsAndPassPromtool) {
  if (!IsInstalled("curl")) GTEST_SKIP() << "needs curl";
  RunningServer server({"--metrics-listen", "127.0.0.1:0"});
  server.PutMap("m", Rows{"..#."});
  server.client().Call(DomainOf("d", 1)).value();
  for (const int x : {1, 1, 3}) server.client().Call(PathOf("m", {0, 0}, {x, 0})).value();
  ASSERT_FALSE(server.client().Call(PathOf("other", {0, 0}, {1, 0})).ok());
  for (const auto& [series, value] : std::map<std::string, double>{
           {R"(wayfarer_calls_total{method="FindPath",code="OK"})", 3},
           {R"(wayfarer_calls_total{method="FindPath",code="NOT_FOUND"})", 1},
           {R"(wayfarer_call_duration_seconds_count{method="FindPath"})", 4},
           {R"(wayfarer_items_total{method="FindPath",outcome="FOUND"})", 2},
           {R"(wayfarer_items_total{method="FindPath",outcome="UNREACHABLE"})", 1},
           {R"(wayfarer_indexes{kind="JUMPS",state="READY"})", 1},
           {R"(wayfarer_catalog_items{kind="domain"})", 1},
           {R"(wayfarer_queued_calls{lane="query"})", 0},
           {"wayfarer_call_memory_bytes", 0},
           {"wayfarer_serving", 1}}) {
    EXPECT_EQ(MetricOf(server.process(), series), value) << series;
  }

  if (!IsInstalled("promtool")) GTEST_SKIP() << "needs promtool";
  const ScratchFolder folder;
  const Finished check = RunToEnd({"sh", "-c", R"(promtool check metrics <"$0")",
                                   folder.Write("page", MetricsOf(server.process()))});
  EXPECT_EQ(check.exit_code, 0) << check.out << check.err;
  EXPECT_EQ(RunToEnd({"promtool", "check", "config", "deploy/compose/prometheus.yml"}).exit_code,
            0);
}

TEST(Log, IsOneJsonObjectALine) {
  RunningServer server({"--log-format", "json", "--log-level", "debug"});
  ASSERT_FALSE(server.client().Call(PathOf("\"a\nb\\", {0, 0}, {1, 0})).ok());
  // gRPC has something to say about the taken port.
  const Finished second = RunToEnd({Program("wayfarer-server"), "--store", ":memory:", "--listen",
                                    server.address(), "--log-format", "json"});
  const std::string log = server.process().err() + second.err;
  EXPECT_THAT(log, HasSubstr("FindPath failed"));
  EXPECT_THAT(log, HasSubstr("the port is taken"));
  for (const absl::string_view line : absl::StrSplit(log, '\n', absl::SkipEmpty())) {
    const auto entry = nlohmann::json::parse(line);
    EXPECT_TRUE(entry.contains("time") && entry.contains("level") && entry.contains("message"));
  }
}

TEST(Drain, WarnsAndThenFinishesWhatHasBegun) {
  if (!IsInstalled("curl")) GTEST_SKIP() << "needs curl";
  const ScratchFolder folder;
  const std::string store = folder.PathOf("store");
  RunningServer server(
      {"--drain-notice-seconds", "1", "--metrics-listen", "127.0.0.1:0", "--store", store});
  const client::Client& client = server.client();
  server.PutMap("m", Rows{".."});

  // A write that has begun, and cannot end while this test holds the store's lock.
  auto rival = server::Store::Open(store).value();
  auto lock = std::make_optional(rival->BeginWrite("map").value());
  auto write = std::async(std::launch::async, [&] { return client.Call(BlockOf("m", {1, 0})); });
  ASSERT_TRUE(
      Eventually([&] { return MetricOf(server.process(), "wayfarer_call_memory_bytes") > 0; }));

  server.process().Signal(SIGTERM);
  ASSERT_TRUE(Eventually([&] { return !client.CheckHealth().ok(); }));
  EXPECT_TRUE(client.Call(PathOf("m", {0, 0}, {1, 0})).ok());
  EXPECT_EQ(MetricOf(server.process(), "wayfarer_serving"), 0);
  ASSERT_TRUE(Eventually([&] {
    return !RawChannel(server.address()).Call("/wayfarer.v1.MapService/ListMaps", "").ok();
  }));
  lock.reset();
  EXPECT_EQ(write.get().value().info().version(), 2);
}

TEST(Drain, LosesNoQueryOfAClientThatHasAnotherServer) {
  RunningServer stays;
  stays.PutMap("m", Rows{".."});
  for (int round = 0; round < 10; ++round) {
    RunningServer leaves;
    leaves.PutMap("m", Rows{".."});
    const client::Client client({.address = "ipv4:" + stays.address() + "," + leaves.address()});
    std::deque<decltype(client.Start(v1::FindPathRequest()))> flying;
    for (int sent = 0; sent < 1000 || leaves.process().Running(); ++sent) {
      if (sent == 900) leaves.process().Signal(SIGTERM);
      flying.push_back(client.Start(PathOf("m", {0, 0}, {1, 0})));
      if (flying.size() < 200) continue;
      for (; !flying.empty(); flying.pop_front()) {
        ASSERT_EQ(flying.front().Take().status(), absl::OkStatus());
      }
    }
  }
}

TEST(Drain, TellsThoseWhoWatchItsHealthAndDoesNotWaitForThem) {
  if (!IsInstalled("grpcurl")) GTEST_SKIP() << "needs grpcurl";
  RunningServer server({"--drain-seconds", "1000", "--threads", "4"});
  const auto ask = [&](const std::string& method, const std::string& service) {
    return Words{"grpcurl",
                 "-plaintext",
                 "-d",
                 nlohmann::json{{"service", service}}.dump(),
                 server.address(),
                 "grpc.health.v1.Health/" + method};
  };
  EXPECT_THAT(RunToEnd(ask("Check", "wayfarer.v1.PathService")).out, HasSubstr("\"SERVING"));
  EXPECT_THAT(RunToEnd(ask("Check", "other")).err, HasSubstr("NotFound"));
  {
    const Process leaves(ask("Watch", "other"));
    ASSERT_TRUE(Eventually([&] { return absl::StrContains(leaves.out(), "SERVICE_UNKNOWN"); }));
  }
  Process stays(ask("Watch", ""));
  ASSERT_TRUE(Eventually([&] { return absl::StrContains(stays.out(), "\"SERVING"); }));
  server.process().Signal(SIGTERM);
  EXPECT_EQ(stays.Wait(), 0);
  EXPECT_THAT(stays.out(), HasSubstr("NOT_SERVING"));
  EXPECT_EQ(server.process().Wait(), 0);
}

TEST(Deployment, PassesItsTools) {
  if (!IsInstalled("docker-compose") || !IsInstalled("kustomize")) {
    GTEST_SKIP() << "needs docker-compose and kustomize";
  }
  const Finished compose =
      RunToEnd({"docker-compose", "--file", "deploy/compose/compose.yaml", "config"},
               {"POSTGRES_PASSWORD=p", "WAYFARER_CHANGE_TOKEN=t"});
  EXPECT_THAT(compose.out, HasSubstr("replica3:")) << compose.err;
  const Finished manifests = RunToEnd({"kustomize", "build", "deploy/kubernetes"});
  EXPECT_THAT(manifests.out, HasSubstr("kind: Deployment")) << manifests.err;
}

}  // namespace
}  // namespace wayfarer::test
