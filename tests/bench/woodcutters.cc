#include "tests/bench/woodcutters.h"

#include <random>

#include "absl/strings/str_cat.h"
#include "absl/strings/substitute.h"
#include "tests/harness/messages.h"

namespace wayfarer::bench {
namespace {

// A worker fetches a tool, fells a tree, hauls the wood home, and eats.
constexpr char kWorkerDomain[] = R"domain(
  types: [{name: "Place"}, {name: "Tool"}, {name: "Worker" properties: ["energy", "wood"]}]
  relations: ["At(Worker, Place)", "Road(Place, Place)", "Lies(Tool, Place)", "Holds(Worker, Tool)",
              "Forest(Place)", "Home(Worker, Place)", "Danger(Place)"]
  actions {
    name: "Walk" parameters: [{name: "w" type: "Worker"}, {name: "a" type: "Place"}, {name: "b" type: "Place"}]
    preconditions: ["Road(a, b)", "not Danger(b)"] effects {remove: "At(w, a)" add: "At(w, b)"} }
  actions {
    name: "Take" parameters: [{name: "w" type: "Worker"}, {name: "t" type: "Tool"}]
    preconditions: "not Holds(w, t)" effects {add: "Holds(w, t)"} }
  actions {
    name: "Chop" parameters {name: "w" type: "Worker"}
    preconditions: "w.energy >= 10" effects {assign: ["w.energy -= 10", "w.wood += 1"]} }
  actions {
    name: "Stack" parameters: [{name: "w" type: "Worker"}, {name: "n" type: "int32"}]
    preconditions: "w.wood >= n" effects {assign: "w.wood -= n"} }
  actions { name: "Eat" parameters {name: "w" type: "Worker"} effects {assign: "w.energy += 30"} }
  tasks {
    name: "Live" parameters {name: "w" type: "Worker"}
    methods {name: "Rest" preconditions: "w.energy < 20" subtasks: "Eat(w)"}
    methods {
      name: "Work" parameters: [{name: "home" type: "Place"}, {name: "wood" type: "Place"}]
      preconditions: ["Home(w, home)", "Road(wood, home)", "Forest(wood)"]
      subtasks: ["Equip(w)", "Go(w, wood)", "Chop(w)", "Chop(w)", "Chop(w)", "Chop(w)",
                 "Go(w, home)", "Stack(w, 4)", "Eat(w)", "Eat(w)"] } }
  tasks {
    name: "Equip" parameters {name: "w" type: "Worker"}
    methods {name: "Has" parameters {name: "t" type: "Tool"} preconditions: "Holds(w, t)"}
    methods {
      name: "Fetch" parameters: [{name: "p" type: "Place"}, {name: "t" type: "Tool"}]
      preconditions: ["At(w, p)", "Lies(t, p)"] subtasks: "Take(w, t)" } }
  tasks {
    name: "Go" parameters: [{name: "w" type: "Worker"}, {name: "to" type: "Place"}]
    methods {name: "There" preconditions: "At(w, to)"}
    methods {
      name: "ByRoad" parameters {name: "from" type: "Place"}
      preconditions: "At(w, from)" subtasks: "Walk(w, from, to)" } })domain";

}  // namespace

v1::PutDomainRequest WoodcutterDomain() {
  v1::PutDomainRequest put;
  put.set_name("woodcutter");
  *put.mutable_domain() = test::Parsed<v1::Domain>(kWorkerDomain);
  return put;
}

v1::BatchFindPlansRequest Woodcutters(int agents, int places) {
  auto request = test::Parsed<v1::BatchFindPlansRequest>(
      R"(domain: "woodcutter" world {objects {name: "me" type: "Worker"}})");
  v1::World& world = *request.mutable_world();
  for (int i = 0; i < places; ++i) {
    for (const char* type : {"Place", "Tool"}) {
      v1::WorldObject& object = *world.add_objects();
      object.set_name(absl::StrCat(type, i));
      object.set_type(type);
    }
    for (const char* fact : {"Road(Place$0, Place$1)", "Road(Place$1, Place$0)", "Forest(Place$0)",
                             "Lies(Tool$0, Place$0)", "Lies(Tool$0, Place$1)"}) {
      world.add_relations(absl::Substitute(fact, i, (i + 1) % places));
    }
  }
  std::mt19937 random(1);
  for (int i = 0; i < agents; ++i) {
    v1::AgentTasks& agent = *request.add_agents();
    const int home = random() % places;
    agent.add_tasks("Live(me)");
    agent.mutable_world()->add_relations(absl::StrCat("At(me, Place", home, ")"));
    agent.mutable_world()->add_relations(absl::StrCat("Home(me, Place", home, ")"));
    v1::PropertyValue& energy = *agent.mutable_world()->add_values();
    energy.set_name("me.energy");
    energy.set_value(40 + random() % 61);
  }
  return request;
}

}  // namespace wayfarer::bench
