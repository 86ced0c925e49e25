// What a request says, in the game front end's notation: the world, the tasks and the goal. It
// works with a domain from either front end. Mistakes are InvalidArguments.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "core/htn/model/world.h"

namespace wayfarer::htn {

// Changes a world, and can take all its changes back.
class WorldEditor {
 public:
  explicit WorldEditor(World& world) : world_(world), extent_(world.extent()) {}

  // Finds the object, or adds it. `type` may be empty if the object exists.
  absl::StatusOr<ObjectId> DeclareObject(std::string_view name, std::string_view type);
  absl::Status SetProperty(ObjectId object, std::string_view property, double value);
  // `atom` is like "npc.position.x", or "fuel(truck)" for a function of an HDDL domain.
  absl::Status SetValue(std::string_view atom, double value);
  // `fact` is like "BoatAt(LocA)".
  absl::Status SetRelation(std::string_view fact, bool holds);

  // Returns the world to what it was when the editor was made. Changes to values by anyone else
  // must have been undone.
  void Revert();

 private:
  absl::Status Assign(SymbolId symbol, double value);

  World& world_;
  World::Extent extent_;
  std::vector<Change> log_;
  std::vector<std::string_view> words_;
  std::vector<Term> terms_;
};

// A task whose arguments are objects and numbers, like "Load(LocA, 2, 0)".
absl::StatusOr<Subtask> ReadGroundTask(const World& world, std::string_view text);
absl::StatusOr<Subtask> ReadGroundTask(const World& world, std::string_view name,
                                       std::span<const std::string_view> arguments);

// A condition on the world's objects, like "LocB.cannibalNum == 3".
absl::StatusOr<Condition> ReadGoal(const World& world, std::string_view text);

}  // namespace wayfarer::htn
