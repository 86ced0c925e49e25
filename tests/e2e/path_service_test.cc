#include <gmock/gmock.h>

#include <atomic>
#include <thread>

#include "absl/strings/str_format.h"
#include "clients/cpp/batches.h"
#include "tests/harness/messages.h"
#include "tests/harness/running_server.h"

namespace wayfarer::test {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

class PathService : public ::testing::Test {
 protected:
  // Makes a call about the map "m".
  template <typename Request>
  auto Ask(const std::string& fields) {
    return server_.client().Call(Parsed<Request>("map: 'm' " + fields));
  }

  v1::Path PathFor(const std::string& fields) {
    return Ask<v1::FindPathRequest>(fields).value().path();
  }

  template <typename Request>
  std::string Refusal(const std::string& fields) {
    const absl::Status status = Ask<Request>(fields).status();
    EXPECT_TRUE(absl::IsInvalidArgument(status)) << status;
    return std::string(status.message());
  }

  static std::string PointsOf(const v1::Path& path) {
    std::string text;
    for (const v1::Point& point : path.points()) {
      absl::StrAppendFormat(&text, "(%g,%g)", point.x(), point.y());
    }
    return text;
  }

  RunningServer server_;
};

TEST_F(PathService, ConcurrentRequestsEachSeeTheirOwnDoors) {
  server_.PutMap(
      "m", Parsed<v1::Map>("rows: ['.....', '.###.', '.....'] doors { name: 'd' rect { x: 2 } }"));
  std::array<std::jthread, 4> clients;
  for (bool closed = false; std::jthread & client : clients) {
    closed = !closed;
    client = std::jthread([this, closed] {
      for (int call = 0; call < 100; ++call) {
        ASSERT_EQ(PathFor(closed ? "start {} goal { x: 4 } view { closed_doors: 'd' }"
                                 : "start {} goal { x: 4 }")
                      .cost(),
                  closed ? 8 : 4);
      }
    });
  }
}

TEST_F(PathService, EachAnswerFitsTheVersionThatItNames) {
  const std::array rows = {SerpentineRows(40, 41), Rows(41, std::string(40, '.'))};
  const int64_t first_version = server_.PutMap("m", rows[0]).version();
  std::atomic<bool> done = false;
  std::array<std::jthread, 8> clients;
  for (std::jthread& client : clients) {
    client = std::jthread([&] {
      while (!done) {
        const auto reply =
            Ask<v1::BatchFindPathsRequest>("groups { ends: [0, 0, 0, 40, 0, 40, 0, 0] }").value();
        const double cost = (reply.map_version() - first_version) % 2 == 0 ? 20 * 41 : 40;
        ASSERT_THAT(reply.costs(), ElementsAre(cost, cost));
      }
    });
  }
  v1::PutMapRequest put;
  put.set_name("m");
  for (int i = 1; i <= 100; ++i) {
    *put.mutable_map() = MapMessageOf(rows[i % 2]);
    EXPECT_EQ(server_.client().Call(put).value().info().version(), first_version + i);
  }
  done = true;
}

TEST_F(PathService, FindsTheNearestGoalByWalking) {
  server_.PutMap("m", {".#.", ".#.", ".#.", "..."});
  const auto reply = Ask<v1::FindNearestRequest>("start {} goals { x: 2 } goals { y: 3 }").value();
  EXPECT_EQ(reply.goal_index(), 1);
  EXPECT_EQ(PointsOf(reply.path()), "(0,0)(0,3)");
}

TEST_F(PathService, APartialPathEndsAtTheClosestReachableCell) {
  server_.PutMap("m", Rows{"...#."});
  for (const std::string goal : {"3", "4"}) {
    const v1::Path path = PathFor("start {} goal { x: " + goal + " } options { partial: true }");
    EXPECT_EQ(path.outcome(), v1::PATH_OUTCOME_PARTIAL);
    EXPECT_EQ(PointsOf(path), "(0,0)(2,0)");
    EXPECT_THAT(path.adjustments(), ElementsAre(v1::PATH_ADJUSTMENT_CLOSEST_REACHABLE));
  }
}

TEST_F(PathService, SmoothingAndSightCutNoCorner) {
  server_.PutMap("m", Rows{"..#.", "...."});
  EXPECT_GT(PathFor("start {} goal { x: 3 y: 1 } options { form: PATH_FORM_SMOOTH }").points_size(),
            2);
  server_.PutMap("m", Rows{".#.", "..."});
  EXPECT_FALSE(Ask<v1::CastRayRequest>("start {} goal { x: 2 y: 1 }").value().clear());
  const auto rays =
      Ask<v1::BatchCastRaysRequest>("groups { ends: [2, 1, 0, 0, 0, 1, 2, 1] }").value();
  EXPECT_THAT(rays.clear(), ElementsAre(false, true));
  EXPECT_THAT(rays.hits().cells(), ElementsAre(1, 0, 2, 1));
}

TEST_F(PathService, MeasuresInTheWorld) {
  server_.PutMap("m",
                 Parsed<v1::Map>("rows: ['....', '....'] origin { x: -4 y: -4 } cell_size: 2"));
  const v1::Path path =
      PathFor("units: UNITS_WORLD start { x: -3.9 y: -2.1 } goal { x: -0.1 y: -4 }");
  EXPECT_EQ(PointsOf(path), "(-3,-3)(-1,-3)");
  EXPECT_EQ(path.cost(), 2);
  EXPECT_EQ(PathFor("units: UNITS_WORLD start { x: -4.1 y: -3 } goal { x: -3 y: -3 }").outcome(),
            v1::PATH_OUTCOME_OUT_OF_BOUNDS);
  const auto wide =
      Ask<v1::BatchFindPathsRequest>(
          "units: UNITS_WORLD groups { ends: [-2, -2, 2, -2] view { agent_size: 2 } }")
          .value();
  EXPECT_THAT(wide.points().positions(), ElementsAre(-2, -2, 2, -2));
}

TEST_F(PathService, ABatchAnswersEachItemAndGroupOnItsOwn) {
  server_.PutMap(
      "m", Parsed<v1::Map>(
               "rows: '..#..' links { start { x: 1 } end { x: 3 } cost: 0.5 one_way: true }"));
  const auto paths = client::Unpack(Ask<v1::BatchFindPathsRequest>(R"(
      groups { ends: [4, 0, 0, 0,  0, 0, 9, 9,  0, 0, 4, 0,  0, 0, 4, 0] }
      groups { ends: [0, 0, 4, 0] view { blocked { x: 4 } } })")
                                        .value());
  ASSERT_EQ(paths.size(), 5);
  EXPECT_EQ(paths[0].outcome(), v1::PATH_OUTCOME_UNREACHABLE);
  EXPECT_EQ(paths[1].outcome(), v1::PATH_OUTCOME_OUT_OF_BOUNDS);
  EXPECT_EQ(paths[3].cost(), 2.5);
  EXPECT_EQ(PointsOf(paths[3]), "(0,0)(1,0)(3,0)(4,0)");
  EXPECT_THAT(paths[3].link_indexes(), ElementsAre(1));
  EXPECT_EQ(paths[4].outcome(), v1::PATH_OUTCOME_GOAL_BLOCKED);

  const auto field = Ask<v1::ComputeFlowFieldRequest>("goals { x: 4 } with_costs: true").value();
  EXPECT_THAT(field.steps(), ElementsAre("6L-65"));
  EXPECT_THAT(field.link_ends(), ElementsAre(1, 0, 3, 0));
  EXPECT_THAT(field.costs(), ElementsAre(2.5, 1.5, -1, 1, 0));
  EXPECT_THAT(Ask<v1::ComputeFlowFieldRequest>("goals { x: 4 } outward: true").value().steps(),
              ElementsAre("---65"));
}

TEST_F(PathService, ALongSearchMovesToThePool) {
  server_.PutMap(
      "m", Parsed<v1::Map>("diagonal: DIAGONAL_RULE_NEVER rows: '" + std::string(5000, '.') + "'"));
  EXPECT_EQ(PathFor("start {} goal { x: 4999 }").cost(), 4999);
}

TEST_F(PathService, RefusesMalformedRequestsByName) {
  server_.PutMap("m", Parsed<v1::Map>("rows: '..' diagonal: DIAGONAL_RULE_NEVER"));
  const auto refusal = [&](const std::string& more) {
    return Refusal<v1::FindPathRequest>("start {} goal {} " + more);
  };
  EXPECT_THAT(Refusal<v1::FindPathRequest>("start {}"), HasSubstr("goal: is missing"));
  EXPECT_THAT(Refusal<v1::FindPathRequest>("start { x: nan } goal {}"),
              HasSubstr("start: (nan, 0) is not finite"));
  EXPECT_THAT(refusal("view { closed_doors: 'x\\n' }"), HasSubstr(R"(no door named "x\n")"));
  EXPECT_THAT(refusal("view { agent_size: 65 }"), HasSubstr("between 1 and 64"));
  EXPECT_THAT(refusal("view { blocked { width: 0 } }"), HasSubstr("view.blocked[0]"));
  EXPECT_THAT(refusal("options { range: -1 }"), HasSubstr("options.range"));
  EXPECT_THAT(refusal("options { form: 9 }"), HasSubstr("options.form: 9"));
  EXPECT_THAT(refusal("options { form: PATH_FORM_SMOOTH }"), HasSubstr("DIAGONAL_RULE_NEVER"));
  EXPECT_THAT(Refusal<v1::FindNearestRequest>("start {} goals {} options { partial: true }"),
              HasSubstr("options.partial"));
  EXPECT_THAT(Refusal<v1::BatchFindPathsRequest>("groups {} groups { ends: [1, 2, 3] }"),
              HasSubstr("groups[1].ends"));

  auto batch = Parsed<v1::BatchFindPathsRequest>("map: 'm'");
  batch.add_groups()->mutable_ends()->Resize(4 * 65537, 0);
  EXPECT_THAT(server_.client().Call(batch).status().ToString(),
              HasSubstr("65537 are given; the limit is 65536"));
  EXPECT_TRUE(absl::IsNotFound(
      server_.client().Call(Parsed<v1::FindPathRequest>("map: 'other'")).status()));
}

}  // namespace
}  // namespace wayfarer::test
