#include "core/htn/model/world.h"

#include <random>
#include <set>

#include "absl/strings/substitute.h"
#include "core/htn/hddl/hddl.h"
#include "gmock/gmock.h"
#include "tests/core/htn/scenario.h"

namespace wayfarer::htn {
namespace {

constexpr char kCorridor[] = R"((define (domain corridor) (:types room)
  (:predicates (at ?r - room) (door ?a ?b - room))
  (:task reach :parameters (?goal - room))
  (:method there :parameters (?goal - room) :task (reach ?goal) :precondition (at ?goal))
  (:method onward :parameters (?goal ?a ?b - room) :task (reach ?goal)
    :precondition (at ?a) :ordered-subtasks (and (go ?a ?b) (reach ?goal)))
  (:action go :parameters (?a ?b - room) :precondition (door ?a ?b)
    :effect (and (not (at ?a)) (at ?b)))))";

TEST(World, ListsTheAtomsThatAreSetThroughChangesAndShrinking) {
  const Domain domain = ReadHddlDomain(kCorridor).value();
  const SymbolId at = std::ranges::find(domain.symbol_names, "at") - domain.symbol_names.begin();
  World world(domain);
  std::mt19937 random(1);
  std::set<AtomId> model;
  for (int turn = 0; turn < 2000; ++turn) {
    if (random() % 50 == 0) {
      const AtomId kept = random() % (world.atom_count() + 1);
      world.ShrinkTo({0, kept});
      model.erase(model.lower_bound(kept), model.end());
    }
    const Term room = Term::Constant(random() % 20);
    const AtomId atom = world.Intern(at, {&room, 1}, nullptr);
    const bool holds = random() % 2 == 0;
    world.Set(atom, holds ? 1 : 0);
    model.erase(atom);
    if (holds) model.insert(atom);
    if (turn < 30) continue;  // The list begins in a world that has facts already.
    const std::span<const AtomId> listed = world.SetAtomsOf(at);
    ASSERT_THAT(std::vector(listed.begin(), listed.end()),
                testing::UnorderedElementsAreArray(model));
  }
}

TEST(World, FindsAWalkerAmongManyPlacesThatItHasLeft) {
  constexpr int kRooms = 200;
  std::string objects;
  std::string doors;
  std::vector<std::string> way;
  for (int i = 0; i < kRooms; ++i) {  // Each room has a closet, which is tried first.
    absl::SubstituteAndAppend(&objects, "c$0 r$1 ", i, i + 1);
    absl::SubstituteAndAppend(&doors, "(door r$0 c$0) (door r$0 r$1) ", i, i + 1);
    way.push_back(absl::Substitute("go(r$0, r$1)", i, i + 1));
  }
  Scenario scenario(
      kCorridor, absl::Substitute("(define (problem p) (:domain corridor) (:objects r0 $0 - room) "
                                  "(:htn :ordered-subtasks (reach r$1)) (:init (at r0) $2))",
                                  objects, kRooms, doors));
  scenario.SolveProblem();
  EXPECT_EQ(scenario.Actions(), way);
}

}  // namespace
}  // namespace wayfarer::htn
