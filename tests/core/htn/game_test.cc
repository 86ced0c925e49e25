#include <functional>

#include "core/htn/game/situation.h"
#include "gmock/gmock.h"
#include "tests/core/htn/scenario.h"

namespace wayfarer::htn {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

DomainSpec Ferry() {
  return {{{"Location", "", {"position.x", "cannibalNum"}}, {"Oar"}},
          {"BoatAt(Location)"},
          {{"LocA", "Location", {{"cannibalNum", 3}}}, {"LocB", "Location"}, {"oar", "Oar"}},
          {{"Move",
            {{"f", "Location"}, {"t", "Location"}},
            {"BoatAt(f)"},
            {"BoatAt(f)"},
            {"BoatAt(t)"}},
           {"Load", {{"l", "Location"}, {"c", "int32"}}, {}, {}, {}, {"l.cannibalNum -= c"}}},
          {{"Cross",
            {{"f", "Location"}},
            {},
            {{"Row",
              {{"t", "Location"}, {"c", "int32"}},
              {"c = 2"},
              {"t != f"},
              {"Load(f, c)", "Move(f, t)"}}}}}};
}

MethodSpec& RowOf(DomainSpec& spec) { return spec.tasks[0].methods[0]; }

TEST(GameDomain, ParametersArePassedFixedOrSearched) {
  DomainSpec spec = Ferry();
  Scenario fixed(spec, {"BoatAt(LocA)"});
  fixed.Solve({"Cross(LocA)"});
  EXPECT_THAT(fixed.Actions(), ElementsAre("Load(LocA, 2)", "Move(LocA, LocB)"));

  RowOf(spec).bindings = {"f = LocB"};
  RowOf(spec).parameters[1].range = Range{-2, 5};
  Scenario searched(spec, {"BoatAt(LocA)", "BoatAt(LocB)"});
  searched.Solve({"Cross(LocB)"}, {}, {"LocB.cannibalNum < -2"});
  EXPECT_THAT(searched.Actions(), ElementsAre("Load(LocB, 3)", "Move(LocB, LocA)"));
  EXPECT_EQ(searched.Solve({"Cross(LocA)"}).outcome, PlanResult::kNoPlan);
}

TEST(GameDomain, EffectsRemoveThenAddThenAssignInOrder) {
  DomainSpec spec = Ferry();
  spec.actions[0].assign = {"f.cannibalNum *= 2", "f.position.x = f.cannibalNum + 1"};
  Scenario scenario(spec, {"BoatAt(LocA)"});
  scenario.Solve({"Move(LocA, LocA)"});
  EXPECT_THAT(scenario.FinalState(),
              ElementsAre("BoatAt(LocA)", "LocA.cannibalNum = 6", "LocA.position.x = 7"));
}

TEST(GameDomain, OperatorsMeanWhatTheyDoInC) {
  Scenario scenario(Ferry(), {"BoatAt(LocA)"});
  for (const char* truth :
       {"1 + 2 * 3 == 7", "(1 + 2) * 3 == 9", "8 - 2 - 1 == 5", "7 / 2 == 3.5", "-7 % 3 == -1",
        "2 - -1 == 3", "-(1 + 1) < -1.5", "min(1, 2) + max(1, 2) + abs(-3) == 6", "1 ~= 2",
        "floor(-0.5) + sqrt(9) >= 2e0", "true or false and false", "not 1 > 2", "!BoatAt(LocB)",
        "BoatAt(LocA) && LocA != LocB || false", "LocB.position.x == 0", "1 / 0 > 0 or true",
        "not (1 / 0 > 0 and false)"}) {
    EXPECT_EQ(scenario.Solve({}, {}, {truth}).outcome, PlanResult::kFound) << truth;
    const std::string opposite = std::string("not (") + truth + ")";
    EXPECT_EQ(scenario.Solve({}, {}, {opposite}).outcome, PlanResult::kNoPlan) << truth;
  }
}

TEST(GameDomain, NothingHoldsOfAnUndefinedNumberAndNothingIsDoneWithOne) {
  for (const std::string number :
       {"1 / 0", "0 / 0", "1 % 0", "sqrt(-1)", "1e308 * 10", "min(1 / 0, 1)", "1 / (1e308 * 10)"}) {
    DomainSpec spec = Ferry();
    spec.actions[0].cost = number;
    spec.actions.push_back(
        {.name = "Set", .add = {"BoatAt(LocB)"}, .assign = {"LocA.cannibalNum = " + number}});
    RowOf(spec).subtasks = {"Load(f, " + number + ")"};
    Scenario scenario(spec, {"BoatAt(LocA)"});
    for (const std::string& goal : {number + " == 0", number + " != 0", "not " + number + " < 0"}) {
      EXPECT_EQ(scenario.Solve({}, {}, {goal}).outcome, PlanResult::kNoPlan) << goal;
    }
    for (const char* task : {"Move(LocA, LocB)", "Set", "Cross(LocA)"}) {
      const PlanResult& result = scenario.Solve({task}, {.attempts_to_explain = 10});
      EXPECT_EQ(result.outcome, PlanResult::kNoPlan) << task << number;
      EXPECT_THAT(result.attempts.back().failure.condition, HasSubstr(number));
    }
    EXPECT_THAT(scenario.State(), ElementsAre("BoatAt(LocA)", "LocA.cannibalNum = 3"));
  }
}

TEST(GameDomain, AnInt32TakesOnlyWholeNumbersThatFit) {
  for (const char* binding : {"c = 5 / 2", "c = 2147483647 + 1"}) {
    DomainSpec spec = Ferry();
    RowOf(spec).bindings = {binding};
    EXPECT_EQ(Scenario(spec, {"BoatAt(LocA)"}).Solve({"Cross(LocA)"}).outcome, PlanResult::kNoPlan);
  }
}

std::string MistakeAfter(const std::function<void(DomainSpec&)>& edit) {
  DomainSpec spec = Ferry();
  edit(spec);
  const absl::Status status = ReadDomainSpec(spec).status();
  return {status.message().begin(), status.message().end()};
}

TEST(GameDomain, AMistakeComesWithItsPlaceAndASuggestion) {
  EXPECT_EQ(MistakeAfter([](auto& spec) {
              RowOf(spec).preconditions = {"true", "f.cannibalnum > c"};
            }),
            "tasks[0] (Cross).methods[0] (Row).preconditions[1]: 'f.cannibalnum > c', column 3: "
            "unknown Location property 'cannibalnum'; did you mean 'cannibalNum'?");
}

TEST(GameDomain, MistakesInFormulasAreNamed) {
  const std::pair<std::string, const char*> subtasks[] = {
      {"Lod(f, c)", "unknown task 'Lod'; did you mean 'Load'?"},
      {"Load(f)", "'Load' takes 2 arguments, not 1"},
      {"Load(c, f)", "argument 1 of 'Load' must be of type Location, but 'c' is of type int32"},
      {"Load(oar, c)", "'oar' is of type Oar"},
      {"Load(f, 1.5)", "must be of type int32"},
      {"Load(f, c > 1)", "expected a number, but 'c > 1' is a condition"},
      {"Load(Loca, c)", "did you mean 'LocA'?"},
      {"Load(f, c", "expected ')', found the end"},
  };
  for (const auto& entry : subtasks) {
    EXPECT_THAT(MistakeAfter([&](auto& spec) { RowOf(spec).subtasks = {entry.first}; }),
                HasSubstr(entry.second));
  }
  std::string long_sum = "0";
  for (int i = 0; i < 50'000; ++i) long_sum += "+1";
  const std::pair<std::string, const char*> conditions[] = {
      {"BoatAT(f)", "did you mean 'BoatAt'?"},
      {"c = 2", "write '==' to compare"},
      {"c + 1", "expected a condition"},
      {"f > t", "expected a number, but 'f' is an object"},
      {"f == oar", "expected an object of type Location"},
      {"c.x > 0", "'c' is a number"},
      {"c > 1e999", "out of range"},
      {"distance(f, t) > 0", "unknown Location property 'position.y'"},
      {"船(f)", "unknown relation '船'"},
      {"os.exit()", "unknown parameter or object 'os'"},
      {"", "found the end"},
      {std::string(100'000, '('), "nests more than 100 deep"},
      {std::string(100'000, '!'), "nests more than 100 deep"},
      {long_sum, "nests more than 100 deep"},
  };
  for (const auto& entry : conditions) {
    EXPECT_THAT(MistakeAfter([&](auto& spec) { RowOf(spec).preconditions = {entry.first}; }),
                HasSubstr(entry.second));
  }
}

TEST(GameDomain, MistakesInDeclarationsAreNamed) {
  using Edit = std::function<void(DomainSpec&)>;
  const std::pair<Edit, const char*> cases[] = {
      {[](auto& s) { s.actions[0].parameters[0].type = "location"; }, "did you mean 'Location'?"},
      {[](auto& s) { s.actions[1].name = "Move"; }, "already a task or action 'Move'"},
      {[](auto& s) { s.actions[0].cost = "-1"; }, "(Move).cost: '-1', column 1: a cost must be"},
      {[](auto& s) { s.actions[0].add = {"f.cannibalNum"}; }, "expected a relation"},
      {[](auto& s) { s.actions[0].assign = {"f = t"}; }, "expected a property"},
      {[](auto& s) { s.types[0].parent = "Location"; }, "its own ancestor"},
      {[](auto& s) { s.relations = {"Has(int32)"}; }, "keep numbers in properties"},
      {[](auto& s) { s.objects[0].properties[0].second = INFINITY; }, "finite"},
      {[](auto& s) { s.objects[0].name = "Loc A"; }, "is not a name"},
      {[](auto& s) { s.tasks[0].methods.clear(); }, "has no methods"},
      {[](auto& s) { RowOf(s).bindings.clear(); }, "nothing gives the number 'c' a value"},
      {[](auto& s) { RowOf(s).bindings = {"c = c + 1"}; }, "'c' has no value yet"},
      {[](auto& s) {
         RowOf(s).parameters.push_back({"f", "Oar"});
       },
       "passes this parameter as a"},
      {[](auto& s) { s = {}; }, "no actions and no tasks"},
  };
  for (const auto& [edit, message] : cases) EXPECT_THAT(MistakeAfter(edit), HasSubstr(message));
}

TEST(WorldEditor, RevertsValuesFactsAndObjects) {
  Scenario scenario(Ferry(), {"BoatAt(LocA)"});
  const Strings before = scenario.State();
  WorldEditor editor(scenario.world());
  for (const std::string island : {"isle-1", "isle-2"}) {
    ASSERT_TRUE(editor.DeclareObject(island, "Location").ok());
    ASSERT_TRUE(editor.SetRelation(" BoatAt( " + island + " ) ", true).ok());
    ASSERT_TRUE(editor.SetRelation("BoatAt(LocA)", false).ok());
    ASSERT_TRUE(editor.SetValue("LocA.cannibalNum", 0).ok());
    ASSERT_TRUE(editor.SetValue(island + ".position.x", 0.5).ok());
    EXPECT_THAT(scenario.State(),
                ElementsAre("BoatAt(" + island + ")", island + ".position.x = 0.5"));
    editor.Revert();
    EXPECT_EQ(scenario.State(), before);
    EXPECT_EQ(scenario.world().objects().Find(island), kNone);
  }
}

TEST(WorldEditor, NamesWhatIsWrong) {
  Scenario scenario(Ferry());
  WorldEditor editor(scenario.world());
  const std::pair<absl::Status, const char*> cases[] = {
      {editor.SetRelation("BoatAt(oar)", true), "must be of type Location"},
      {editor.SetRelation("BoatAt(LocA,)", true), "takes 1 argument, not 2"},
      {editor.SetRelation("BoatAt(LocA", true), "not of the form"},
      {editor.SetValue("LocA.cannibalNum", NAN), "finite"},
      {editor.SetValue("oar.cannibalNum", 1), "unknown Oar property"},
      {editor.SetValue("cannibalNum(oar)", 1), "'object.property'"},
      {editor.DeclareObject("LocA", "Oar").status(), "already of type Location"},
      {editor.DeclareObject("a.b", "Oar").status(), "not an object's name"},
      {ReadGroundTask(scenario.world(), "Load(LocA, 2.5)").status(), "must be of type int32"},
  };
  for (const auto& [status, message] : cases) EXPECT_THAT(status.ToString(), HasSubstr(message));
}

}  // namespace
}  // namespace wayfarer::htn
