#include <gmock/gmock.h>

#include "tests/e2e/cli_fixture.h"

namespace wayfarer::test {
namespace {

using ::testing::HasSubstr;
using ::testing::StartsWith;

class Cli : public CliFixture {
 protected:
  void SetUp() override {
    ASSERT_EQ(server_
                  .Cli({"map", "put", "m", folder_.Write("m.txt", ".....\n.###.\n.....\n"),
                        "--wait", "--door", "top=2,0"})
                  .err,
              "");
  }
};

TEST_F(Cli, PrintsPaths) {
  EXPECT_EQ(Out({"path", "m", "0,0", "4,0", "--json"}),
            R"({"outcome": "FOUND", "cost": 4, "points": [[0, 0], [4, 0]], "map_version": 1})"
            "\n");
  EXPECT_EQ(Out({"path", "m", "--block", "2,0", "0,0", "4,0"}), "FOUND  cost 8  0,0 0,2 4,2 4,0\n");
  EXPECT_EQ(Out({"path", "m", "0,0", "4,0", "--close", "top", "--draw"}),
            "S.x.G\n*###*\n*****\nFOUND  cost 8  0,0 0,2 4,2 4,0\n");
  EXPECT_EQ(Out({"path", "m", "0,0", "2,0", "--form", "cells"}), "FOUND  cost 2  0,0 1,0 2,0\n");
  EXPECT_EQ(Out({"path", "m", "-1,0", "1,1"}), "OUT_OF_BOUNDS\n");
  EXPECT_THAT(Out({"--json", "path", "m", "0,0", "1,1"}),
              StartsWith(R"({"outcome": "GOAL_BLOCKED", "cost": null, "points": [])"));
}

TEST_F(Cli, AnswersScenariosRowByRow) {
  const std::string file = folder_.Write(
      "s.scen",
      "\xEF\xBB\xBFversion 1\r\n0\tmy map\t5\t3\t0\t0\t4\t0\t4\r\n\r\n0 m 5 3 1 1 0 0 0\r\n");
  EXPECT_EQ(Out({"path", "m", "--scen", file}), "FOUND  cost 4  0,0 4,0\nSTART_BLOCKED\n");
}

TEST_F(Cli, EditsInTheOrderGiven) {
  Out({"map", "edit", "m", "--open", "0,1,5,1", "--block", "0,1,2,2", "--open", "0,2"});
  EXPECT_EQ(Out({"map", "show", "m"}), ".....\n##...\n.#...\n");
  EXPECT_THAT(Out({"map", "list"}), StartsWith("m: version 2, 5 x 3, 12 open and 3 blocked cells"));
  EXPECT_THAT(Out({"map", "list", "--json"}), HasSubstr(R"("version":2,"width":5)"));
  EXPECT_THAT(Error({"map", "delete", "m", "--expect-version", "1"}), HasSubstr("at version 2"));
  EXPECT_EQ(Out({"map", "delete", "m"}), "m: deleted\n");
  EXPECT_EQ(Out({"map", "list"}), "");
}

TEST_F(Cli, AnswersOtherQueries) {
  EXPECT_EQ(Out({"nearest", "m", "2,0", "2,2", "4,1"}), "goal 4,1: FOUND  cost 3  2,0 4,0 4,1\n");
  EXPECT_EQ(Out({"matrix", "m", "0,0", "4,0", "1,1"}), "0\t4\t-\n4\t0\t-\n-\t-\t-\n");
  EXPECT_THAT(Out({"flow", "m", "0,0", "--max-cost", "3"}), HasSubstr("5444\n8---\n84--\n"));
  EXPECT_EQ(Out({"ray", "m", "2,0", "2,2"}), "BLOCKED  at 2,1 after 2,0\n");
  EXPECT_THAT(Out({"ray", "m", "2,0", "2,2", "--json"}), HasSubstr(R"("clear":false)"));
  EXPECT_EQ(Out({"random", "m", "2,0", "--radius", "0.5", "--count", "2"}), "FOUND 2,0 2,0\n");
  EXPECT_EQ(Out({"random", "m", "2,0", "--radius", "1", "--count", "0", "--json"}),
            R"({"outcome":"FOUND","points":[],"map_version":1})"
            "\n");
}

TEST_F(Cli, SaysWhatToDoAboutErrors) {
  EXPECT_THAT(Error({"path", "other", "0,0", "1,0"}), HasSubstr("wayfarer map put"));
  EXPECT_THAT(Error({"path", "m", "--scen", folder_.Write("empty", "")}), HasSubstr("no queries"));
  EXPECT_THAT(Error({"path", "m", "0;0", "1,0"}), HasSubstr("write X,Y"));
  EXPECT_THAT(Error({"map", "put", "m", folder_.PathOf("absent")}), HasSubstr("No such file"));
  EXPECT_THAT(Error({"map", "put", "m", folder_.Write("bad", "...\n..\n")}),
              HasSubstr("row 1 has 2 cells"));
  EXPECT_THAT(
      Error({"map", "put", "m", folder_.Write("cut", "type octile\nheight 3\nwidth 1\nmap\n.\n")}),
      HasSubstr("height 3, but 1 rows"));
  EXPECT_THAT(Error({"map", "edit", "m", "--block", "0,0", "--expect-version", "7"}),
              HasSubstr("is at version 1"));
  EXPECT_EQ(Out({"map", "show", "m"}), ".....\n.###.\n.....\n");
}

}  // namespace
}  // namespace wayfarer::test
