// Values, atoms and tasks as text, in the notation of the game front end.
#pragma once

#include <optional>
#include <span>
#include <string>

#include "core/htn/model/world.h"

namespace wayfarer::htn {

// The shortest text that reads back as the same number, or "undefined".
std::string NumberText(Value number);
// Nothing unless the whole word is a finite number.
std::optional<Value> ParseNumber(std::string_view word);

// An object's name or a number. "?" for a variable that has no value yet.
std::string ValueText(const World& world, TypeId type, Value value);

// "BoatAt(LocA)" or "LocA.cannibalNum".
std::string AtomText(const World& world, SymbolId symbol, std::span<const Value> objects);
std::string AtomText(const World& world, AtomId atom);

// "Load(LocA, 2, 0)".
std::string TaskText(const World& world, TaskId task, const Value* arguments);

}  // namespace wayfarer::htn
