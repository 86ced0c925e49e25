// The planner as its users meet it: the examples, through the CLI and grpcurl.
#include <gmock/gmock.h>

#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "clients/import/text_file.h"
#include "tests/e2e/cli_fixture.h"
#include "tests/plan_checker/plan_checker.h"

namespace wayfarer::test {
namespace {

using ::testing::HasSubstr;
using ::testing::StartsWith;

class PlannerCli : public CliFixture {
 protected:
  static std::string Example(const std::string& name) { return "clients/examples/" + name; }
  static std::string TextOf(const std::string& name) { return *client::ReadFile(Example(name)); }
  static size_t Count(const std::string& text, const std::string& part) {
    return Words(absl::StrSplit(text, part)).size() - 1;
  }
};

TEST_F(PlannerCli, FerriesMissionariesSafelyInElevenCrossings) {
  Out({"domain", "put", "river", Example("missionaries/domain.json")});
  const std::string plan = Out({"plan", "river", Example("missionaries/problem.json")});
  EXPECT_THAT(plan, StartsWith("FOUND  cost 11  actions 33\n"));
  int missionaries = 3;
  int cannibals = 3;
  int crossings = 0;
  for (const std::string& line : Words(absl::StrSplit(plan, '\n'))) {
    if (!line.starts_with("  Load(")) continue;
    const Words load = absl::StrSplit(line, ',');
    const int sign = crossings++ % 2 == 0 ? -1 : 1;
    missionaries += sign * std::stoi(load[1]);
    cannibals += sign * std::stoi(load[2]);
    EXPECT_TRUE(missionaries == 0 || missionaries == 3 || missionaries == cannibals) << line;
  }
  EXPECT_EQ(crossings, 11);
  EXPECT_EQ(missionaries + cannibals, 0);

  const std::string four = absl::StrReplaceAll(TextOf("missionaries/problem.json"), {{"3", "4"}});
  EXPECT_EQ(Out({"plan", "river", folder_.Write("four.json", four)}), "NO_PLAN\n");
  EXPECT_THAT(
      Out({"plan", "river", folder_.PathOf("four.json"), "--max-steps", "20", "--json"}),
      StartsWith(R"({"outcome":"OVER_BUDGET","actions":[],"cost":0,"rank":[],"limit":"STEPS")"));
}

TEST_F(PlannerCli, SolvesMissionariesThroughGrpcurl) {
  if (!IsInstalled("grpcurl")) GTEST_SKIP() << "grpcurl is not installed";
  const std::string put =
      R"({"name": "missionaries", "domain": )" + TextOf("missionaries/domain.json") + "}";
  ASSERT_EQ(server_.Grpcurl("wayfarer.v1.PlannerService/PutDomain", put).err, "");
  const Finished run =
      server_.Grpcurl("wayfarer.v1.PlannerService/FindPlan", TextOf("missionaries/problem.json"));
  EXPECT_EQ(Count(run.out, R"("name": "Move")"), 11) << run.err;
}

TEST_F(PlannerCli, PlansForAShiftOfGuards) {
  Out({"domain", "put", "guard", Example("guard/domain.txtpb")});
  EXPECT_EQ(Out({"plan", "guard", Example("guard/shift.txtpb"), "--batch"}),
            R"(FOUND  cost 3  actions 3
  Walk(me, hall, yard)
  Walk(me, yard, gate)
  Watch(me, 30)
FOUND  cost 10  actions 10
  RaiseAlarm()
  Walk(me, gate, yard)
  Walk(me, yard, armoury)
  TakeArrows(me, 2)
  Walk(me, armoury, yard)
  Walk(me, yard, hall)
  Walk(me, hall, vault)
  Shoot(me, thief)
  Shoot(me, thief)
  Shoot(me, thief)
FOUND  cost 5  actions 3
  Walk(me, vault, hall)
  Walk(me, hall, chapel)
  Bandage(me)
)");
}

TEST_F(PlannerCli, ExplainsReplansAndChecks) {
  Out({"domain", "put", "guard", Example("guard/domain.txtpb")});
  const std::string world = R"pb(world {
                                   objects:
                                   [ { name: "gate" type: "Room" }
                                     , { name: "me" type: "Guard" }]
                                   relations: [ "At(me, gate)", "Post(me, gate)" ]
                                   values { name: "me.health" value: 80 }
                                 })pb";
  const std::string calm = folder_.Write("calm", world + R"pb(tasks: "BeGuard(me)")pb");
  EXPECT_EQ(Out({"plan", "guard", calm, "--tree", "--final-state", "--explain"}),
            R"(FOUND  cost 1  actions 1
  Watch(me, 30)
Tree, of rank 2,0:
  BeGuard(me) by StandGuard
    GoTo(me, gate) by There
    Watch(me, 30)
Final state:
  At(me, gate)
  Post(me, gate)
  me.health = 80
  me.stamina = 3
Tried:
  BeGuard(me) by Heal: fails g.health < 30  [g = me, me.health = 80]
  BeGuard(me) by Fight
  BeGuard(me) by Fight: fails foe needs an object of type Intruder
  BeGuard(me) by StandGuard
    GoTo(me, gate) by There
    Watch(me, 30)
)");
  EXPECT_EQ(Out({"plan", "guard", calm, "--outrank", "2,0"}), "NOT_BETTER\n");
  EXPECT_THAT(Out({"plan", "guard", calm, "--outrank", "2,1"}), StartsWith("FOUND"));
  const std::string rest = world + R"(actions: [{name: "RaiseAlarm"}, {name: "RaiseAlarm"}])";
  EXPECT_EQ(Out({"check", "guard", folder_.Write("rest", rest)}),
            "INVALID  step 1 fails not Alarm  [Alarm() = true]\n");
}

TEST_F(PlannerCli, AForagerPicksWhatIsNearerOnFoot) {
  Out({"domain", "put", "forager", Example("forager/domain.txtpb")});
  Out({"map", "put", "orchard", Example("forager/orchard.txt")});
  const Words plan = {"plan", "forager", Example("forager/problem.json")};
  EXPECT_EQ(Out(plan),
            "FOUND  cost 6  actions 2\n  WalkTo(fox, berries)\n  PickUp(fox, berries)\n");
  Out({"map", "edit", "orchard", "--open", "7,0"});
  EXPECT_EQ(Out(plan), "FOUND  cost 2  actions 2\n  WalkTo(fox, apple)\n  PickUp(fox, apple)\n");
  Out({"map", "edit", "orchard", "--block", "7,0,1,6", "--block", "0,0"});
  EXPECT_EQ(Out(plan), "NO_PLAN\n");
}

TEST_F(PlannerCli, PrintsHddlPlansInTheCompetitionsFormat) {
  const std::string domain =
      "\xEF\xBB\xBF; Caf\xE9, in Latin-1.\r\n"
      R"((define (domain d)
      (:predicates (lit ?x)) (:task Light :parameters ())
      (:method one :parameters (?x) :task (light) :subtasks (Strike ?x))
      (:action Strike :parameters (?x) :effect (lit ?x))))";
  const std::string problem =
      "(define (problem p) (:objects a B) (:htn :tasks (light)) (:goal (lit b)))";
  Out({"domain", "put", "d", folder_.Write("d.hddl", domain)});
  const std::string plan =
      Out({"plan", "d", folder_.Write("p.hddl", problem), "--time-limit", "3", "--ipc"});
  EXPECT_EQ(plan, "==>\n1 Strike B\nroot 0\n0 Light -> one 1\n<==\n");
  EXPECT_EQ(CheckHddlPlan(domain.substr(3), problem, plan), "valid");
}

TEST_F(PlannerCli, StoresListsAndDeletesDomains) {
  const std::string summary = "g: version 1, 6 actions, 5 tasks, 12 methods\n";
  EXPECT_EQ(Out({"domain", "put", "g", Example("guard/domain.txtpb")}), summary);
  const std::string typo = absl::StrReplaceAll(TextOf("missionaries/domain.json"),
                                               {{"l.cannibalNum >=", "l.cannibalnum >="}});
  EXPECT_THAT(
      Error({"domain", "put", "g", folder_.Write("typo.json", typo)}),
      HasSubstr("actions[0] (Load).preconditions[2]: 'l.cannibalnum >= c', column 3: unknown "
                "Location property 'cannibalnum'; did you mean 'cannibalNum'?"));
  EXPECT_THAT(Error({"domain", "put", "g", folder_.Write("typo", "\nactons {}")}),
              HasSubstr("line 2, column"));
  EXPECT_THAT(Error({"domain", "put", "g", folder_.Write("typo", R"({"actons": []})")}),
              HasSubstr("actons"));
  EXPECT_EQ(Out({"domain", "get", "g"}), summary);

  const std::string source = Out({"domain", "get", "g", "--source"});
  Out({"domain", "put", "copy", folder_.Write("copy.json", source), "--expect-version", "0"});
  EXPECT_THAT(Error({"domain", "delete", "g", "--expect-version", "2"}), HasSubstr("at version 1"));
  Out({"domain", "delete", "g"});
  EXPECT_EQ(Out({"domain", "list"}), "copy: version 2, 6 actions, 5 tasks, 12 methods\n");
  EXPECT_THAT(Error({"domain", "get", "g"}), HasSubstr("wayfarer domain put"));
}

}  // namespace
}  // namespace wayfarer::test
