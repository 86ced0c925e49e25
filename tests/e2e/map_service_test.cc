#include <gmock/gmock.h>

#include "tests/harness/messages.h"
#include "tests/harness/running_server.h"

namespace wayfarer::test {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

v1::GetMapResponse Fetch(const RunningServer& server, const std::string& content) {
  return server.client()
      .Call(Parsed<v1::GetMapRequest>("name: 'm' content: MAP_CONTENT_" + content))
      .value();
}

TEST(MapService, BadWritesNameTheCauseAndChangeNothing) {
  const RunningServer server;
  const int64_t version = server.PutMap("m", Rows{".#"}).version();
  const std::vector<std::pair<std::string, std::string>> bad_maps = {
      {"", "neither is set"},
      {"rows: ['..', '.']", "row 1 has 1 cells"},
      {"rows: ''", "0 x 1"},
      {"rows: '.x'", "'x' at (1, 0)"},
      {"packed { width: 2000000000 height: 2000000000 }", "between 1 and 8192"},
      {"packed { width: 3 height: 3 blocked: 'x' }", "need 2 bytes"},
      {"packed { width: 1 height: 1 blocked: 'x' terrain: '\\1' terrain_costs: 2 }", "kind 1"},
      {"rows: '.' cost_patches { rect {} cost: 0 }", "between 0.01 and 100"},
      {"rows: '.' doors { name: 'a' rect { x: 1 } }", "doors[0]"},
      {"rows: '.' doors { name: 'a' rect {} } doors { name: 'a' rect {} }", "used twice"},
      {"rows: '.' links { start {} end { x: 5 } }", "links[0]"},
      {"rows: '.' agent_sizes: 0", "agent size 0"},
      {"rows: '.' cell_size: 0", "cell_size"},
  };
  for (const auto& [fields, cause] : bad_maps) {
    const auto reply =
        server.client().Call(Parsed<v1::PutMapRequest>("name: 'm' map { " + fields + " }"));
    EXPECT_TRUE(absl::IsInvalidArgument(reply.status())) << fields;
    EXPECT_THAT(reply.status().ToString(), HasSubstr(cause));
  }
  const auto edit = [&](const std::string& fields) {
    return server.client().Call(Parsed<v1::EditMapRequest>("name: 'm' " + fields)).status();
  };
  EXPECT_THAT(edit("edits { block {} } edits { open { x: 2 } }").ToString(), HasSubstr("edits[1]"));
  EXPECT_TRUE(absl::IsAborted(edit("edits { block {} } expected_version: 99")));
  EXPECT_THAT(server.client()
                  .Call(Parsed<v1::PutMapRequest>("name: 'a b' map { rows: '.' }"))
                  .status()
                  .ToString(),
              HasSubstr("name \"a b\""));

  EXPECT_EQ(Fetch(server, "ROWS").info().version(), version);
  EXPECT_THAT(Fetch(server, "ROWS").map().rows(), ElementsAre(".#"));
}

TEST(MapService, PackedContentMakesTheSameMap) {
  const RunningServer server;
  server.PutMap("m", Parsed<v1::Map>(R"(
      rows: ['.#3', '...'] diagonal: DIAGONAL_RULE_ONE cost_patches { rect { y: 1 } cost: 0.5 } agent_sizes: 2
      doors { name: 'd' rect { x: 1 y: 1 } } links { start {} end { x: 2 } cost: 7 } cell_size: 4)"));
  const v1::Map packed = Fetch(server, "PACKED").map();
  EXPECT_THAT(packed.packed().terrain_costs(), ElementsAre(1, 3, 0.5));
  server.PutMap("m", packed);
  EXPECT_EQ(Fetch(server, "PACKED").map().DebugString(), packed.DebugString());
}

TEST(MapService, TakesTheLargestMapAndSaysWhatItsMemoryDidNotAllow) {
  const RunningServer server({"--memory-mib", "200"});
  auto map = Parsed<v1::Map>("packed { width: 8192 height: 8192 }");
  map.mutable_packed()->mutable_blocked()->resize(8192 * 8192 / 8);
  const v1::MapInfo info = server.PutMap("m", map);
  EXPECT_EQ(info.serving(), v1::INDEX_KIND_NONE);
  EXPECT_THAT(info.serving_reason(), HasSubstr("jump table skipped: it needs 1024.0 MiB"));
  EXPECT_EQ(server.Cli({"path", "m", "8191,8191", "8000,8191"}).out,
            "FOUND  cost 191  8191,8191 8000,8191\n");
}

TEST(ServerProgram, TakesFlagsFromTheEnvironment) {
  const RunningServer server({}, {"WAYFARER_MAX_INDEX=bounds"});
  const v1::MapInfo info = server.PutMap("m", Rows{"..", ".#"});
  EXPECT_EQ(info.serving(), v1::INDEX_KIND_BOUNDS);
  EXPECT_THAT(info.serving_reason(), HasSubstr("--max-index"));
}

TEST(ServerProgram, RefusesATakenPort) {
  const RunningServer first;
  const ScratchFolder folder;
  const Finished second = RunToEnd({Program("wayfarer-server"), "--listen", first.address()},
                                   {"WAYFARER_STORE=" + folder.PathOf("store")});
  EXPECT_EQ(second.exit_code, 1);
  EXPECT_THAT(second.err, HasSubstr("the port is taken"));
}

}  // namespace
}  // namespace wayfarer::test
