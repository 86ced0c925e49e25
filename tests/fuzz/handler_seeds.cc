#include "tests/fuzz/handler_seeds.h"

#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "tests/fuzz/target.h"

namespace wayfarer::fuzz {
namespace {

// In the calls below, each $NAME stands for some of a request, and an indented line continues one.
std::string Expanded(const std::string& calls) {
  const auto without_comments = [](const std::string& example) {
    std::string text;
    for (const absl::string_view line : absl::StrSplit(Example(example), '\n')) {
      text += " " + std::string(line.substr(0, line.find('#')));
    }
    return text;
  };
  const std::string text = absl::StrReplaceAll(
      calls,
      {{"$ROWS", R"(rows: ["......#.....", ".##...#..#..", ".##......#..", "......#..#..",
           "####.##.....", "......####..", "..#.........", "......#...#.", ".###..#..#.#"])"},
       {"$RICH", R"(diagonal: DIAGONAL_RULE_ONE origin {x: -2 y: 1} cell_size: 0.5 agent_sizes: 2
           cost_patches {rect {x: 3 y: 0 width: 2 height: 3} cost: 3}
           links {start {x: 0 y: 0} end {x: 11 y: 0} cost: 2})"},
       {"$DOOR", R"(doors {name: "gate" rect {x: 6 y: 2}})"},
       {"$VIEW", R"(view {closed_doors: "gate" blocked {x: 4 y: 6 width: 2 height: 1}})"},
       {"$ENDS", "start {x: 0 y: 0} goal {x: 11 y: 5}"},
       {"$GOALS", "goals {x: 11 y: 5} goals {x: 0 y: 7}"},
       {"$FORAGER", without_comments("forager/domain.txtpb")},
       {"$GUARD", without_comments("guard/domain.txtpb")},
       {"$SHIFT", without_comments("guard/shift.txtpb")},
       {"$FOX", R"(world {objects {name: "fox" type: "Forager"} objects {name: "nut" type: "Food"
           properties {key: "position.x" value: 8}} values {name: "fox.position.y" value: 3}})"},
       {"$HDDL", R"text(hddl: "(define (domain d) (:predicates (p ?x)) (:functions (f)) (:task t)"
           "(:method m :parameters (?x) :task (t) :ordered-tasks (and (a ?x) (t)))"
           "(:method n :task (t) :precondition (> (f) 1))"
           "(:action a :parameters (?x) :effect (and (p ?x) (increase (f) 1))))")text"}});
  return absl::StrReplaceAll(text, {{"\n ", " "}});
}

constexpr char kStock[] = R"(PutMap name: "plain" map {$ROWS $DOOR agent_sizes: 2}
PutMap name: "rich" map {$ROWS $DOOR $RICH}
PutDomain name: "forager" domain {$FORAGER}
PutDomain name: "guard" domain {$GUARD}
PutDomain name: "hddl" $HDDL)";

// A blank line parts one seed from the next.
constexpr char kSeeds[] = R"seeds(FindPath map: "plain" $ENDS

FindPath map: "plain" $ENDS $VIEW options {form: PATH_FORM_SMOOTH}

FindPath map: "rich" $ENDS $VIEW options {snap: true partial: true range: 2 max_cost: 5}

BatchFindPaths map: "plain" groups {ends: [0, 0, 11, 5, 3, 3, 0, 7] $VIEW} options {}

BatchFindPaths map: "rich" units: UNITS_WORLD groups {ends: [0, 2, 3, 4] view {agent_size: 2}}

FindNearest map: "plain" start {x: 0 y: 0} $GOALS $VIEW options {}

ComputeCostMatrix map: "plain" starts {x: 0 y: 0} starts {x: 4 y: 4} $GOALS $VIEW

ComputeFlowField map: "rich" $GOALS $VIEW max_cost: 9 with_costs: true

CastRay map: "plain" $ENDS $VIEW

BatchCastRays map: "rich" groups {ends: [0, 0, 11, 5, 3, 3, 5, 0] $VIEW}

PickRandomPoints map: "plain" start {x: 4 y: 4} radius: 5 count: 3 $VIEW

StepAgents map: "plain" settings {time_step: 0.5} groups {$VIEW
  agents {position {x: 0.5 y: 0.5} goal {x: 11 y: 5} radius: 0.4 speed: 2}
  agents {position {x: 1.5 y: 0.5} goal {x: 0.5 y: 3} radius: 0.4 speed: 1 priority: 1}}

StepAgents settings {mode: STEP_MODE_ROTATING angle: 15} groups {
  agents {position {x: 0 y: 0} goal {x: 9 y: 0} radius: 1 speed: 1}
  agents {position {x: 2.5 y: 0} goal {x: 0 y: 0} radius: 1 speed: 1}
  circles {centre {x: 1 y: 3} radius: 1}
  polygons {corners {x: 0 y: -2} corners {x: 3 y: -2} corners {x: 1 y: -4}}}

BatchStepAgents map: "rich" settings {} groups {positions: [-1.75, 1.25, -1, 1.25]
  goals: [3.5, 1.25, 0, 3] radii: 0.2 speeds: 1 circles {centre {x: 0 y: 2} radius: 0.2}}

PutMap name: "scratch" map {$ROWS $DOOR $RICH}
FindPath map: "scratch" $ENDS
GetMap name: "scratch" content: MAP_CONTENT_PACKED

PutMap name: "scratch" map {packed {width: 4 height: 2 blocked: "\x22"}}
EditMap name: "scratch" edits {block {x: 2 y: 0}} edits {open {x: 1 y: 1}}
FindPath map: "scratch" start {x: 0 y: 0} goal {x: 3 y: 0}

PutMap name: "scratch"
  map {packed {width: 2 height: 1 blocked: "\0" terrain: "\0\1" terrain_costs: [1, 2]}}
EditMap name: "scratch" edits {set_cost {rect {x: 0 y: 0} cost: 0.5}}
DeleteMap name: "scratch"

GetMap name: "rich" content: MAP_CONTENT_ROWS
ListMaps

FindPlan domain: "forager" map: "plain" $VIEW $FOX tasks: "Forage(fox)" goal: "Carries(fox, nut)"
  options {strategy: PLAN_STRATEGY_CHEAPEST explain: true with_tree: true with_final_state: true}

FindPlan domain: "hddl" options {max_steps: 500} running_rank: [0, 0, 0, 1]
  hddl: "(define (problem p) (:objects i j) (:htn :tasks (t)) (:init (= (f) 0)) (:goal (p j)))"

BatchFindPlans $SHIFT options {}

CheckPlan domain: "forager" map: "rich" $FOX actions {name: "WalkTo" arguments: ["fox", "nut"]}
  goal: "fox.position.x < 3"

BatchCheckPlans domain: "hddl" world {objects {name: "i" type: "object"}}
  agents {world {values {name: "f" value: 1}} actions {name: "a" arguments: "i"} goal: "p(i)"}
  words: ["a", "i"] agents {packed_actions: [0, 1, 1, 0, 1, 1]}

PutDomain name: "scratch" domain {$FORAGER}
FindPlan domain: "scratch" map: "plain" $FOX tasks: "Forage(fox)" options {}

PutDomain name: "scratch" $HDDL
GetDomain name: "scratch"
ListDomains
DeleteDomain name: "scratch")seeds";

}  // namespace

std::string StockingCalls() { return Expanded(kStock); }

std::vector<std::string> Seeds() { return absl::StrSplit(Expanded(kSeeds), "\n\n"); }

}  // namespace wayfarer::fuzz
