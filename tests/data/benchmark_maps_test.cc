// Public benchmark maps, and small cases with known costs, through a running server. They are read
// from the folder that WAYFARER_SHARED names.

#include <gmock/gmock.h>

#include <fstream>

#include "absl/strings/ascii.h"
#include "clients/cpp/batches.h"
#include "clients/import/moving_ai.h"
#include "nlohmann/json.hpp"
#include "tests/harness/paths.h"
#include "tests/harness/running_server.h"

namespace wayfarer::test {
namespace {

class BenchmarkMaps : public ::testing::TestWithParam<std::string> {
 protected:
  void SetUp() override {
    const char* shared = std::getenv("WAYFARER_SHARED");
    if (shared == nullptr) GTEST_SKIP() << "WAYFARER_SHARED is not set";
    folder_ = std::filesystem::path(shared) / "maps";
  }

  void CheckScenario(const std::string& map_file) {
    constexpr size_t kBatch = 500;
    constexpr double kScenarioRounding = 0.006;
    const Rows rows = client::ReadMapRows(map_file).value();
    const auto queries = client::ReadScenario(map_file + ".scen").value();
    const PlainModel model(rows);
    const v1::MapInfo info = server_.PutMap("m", rows);
    ASSERT_EQ(v1::IndexKind_Name(info.serving()), "INDEX_KIND_" + absl::AsciiStrToUpper(GetParam()))
        << info.serving_reason();
    for (size_t first = 0; first < queries.size(); first += kBatch) {
      const auto batch = absl::MakeSpan(queries).subspan(first, kBatch);
      v1::BatchFindPathsRequest request;
      request.set_map("m");
      for (const auto& query : batch) AddQuery(query.start, query.goal, *request.add_groups());
      const std::vector<v1::Path> paths = client::Unpack(server_.client().Call(request).value());
      for (size_t i = 0; i < batch.size(); ++i) {
        ASSERT_EQ(Fault(model, paths.at(i), batch[i].start, batch[i].goal, batch[i].length,
                        kScenarioRounding),
                  "");
      }
    }
  }

  std::filesystem::path folder_;
  RunningServer server_{{"--max-index", GetParam()}};
};

TEST_P(BenchmarkMaps, EveryScenarioGetsALegalShortestPath) {
  int maps = 0;
  for (const auto& file : std::filesystem::directory_iterator(folder_)) {
    if (file.path().extension() != ".map") continue;
    SCOPED_TRACE(file.path());
    CheckScenario(file.path());
    ++maps;
  }
  EXPECT_GT(maps, 0);
}

TEST_P(BenchmarkMaps, SmallCasesCostWhatTheyShould) {
  const nlohmann::json cases = nlohmann::json::parse(std::ifstream(folder_ / "small-cases.json"));
  ASSERT_FALSE(cases.empty());
  for (const nlohmann::json& one : cases) {
    const Rows rows = one["rows"];
    v1::DiagonalRule rule{};
    ASSERT_TRUE(v1::DiagonalRule_Parse(
        "DIAGONAL_RULE_" + absl::AsciiStrToUpper(one["diagonal"].get<std::string>()), &rule));
    v1::Map map = MapMessageOf(rows);
    map.set_diagonal(rule);
    server_.PutMap("m", map);
    PlainModel model(rows);
    model.diagonal = static_cast<DiagonalRule>(rule - 1);
    model.agent_size = one["agent_size"];

    const Cell start = {one["start"][0], one["start"][1]};
    const Cell goal = {one["goal"][0], one["goal"][1]};
    v1::BatchFindPathsRequest request;
    request.set_map("m");
    AddQuery(start, goal, *request.add_groups());
    request.mutable_groups(0)->mutable_view()->set_agent_size(model.agent_size);
    const v1::Path path = client::Unpack(server_.client().Call(request).value()).at(0);
    EXPECT_EQ(Fault(model, path, start, goal,
                    one["cost"].is_null() ? kInfinity : one["cost"].get<double>(), 1e-5),
              "")
        << one;
  }
}

INSTANTIATE_TEST_SUITE_P(EachIndex, BenchmarkMaps, testing::Values("jumps", "bounds", "labels"));

}  // namespace
}  // namespace wayfarer::test
