#include "core/htn/model/text.h"

#include <array>
#include <charconv>

namespace wayfarer::htn {

std::string NumberText(Value number) {
  if (!IsDefined(number)) return "undefined";
  std::array<char, 32> text;
  // Whole numbers of up to 15 digits get no exponent, so that a client can read them as integers.
  const bool whole = std::abs(number) < 1e15 && number == std::trunc(number);
  const auto [end, error] =
      whole ? std::to_chars(text.begin(), text.end(), static_cast<int64_t>(number))
            : std::to_chars(text.begin(), text.end(), number);
  return {text.data(), end};
}

std::optional<Value> ParseNumber(std::string_view word) {
  Value number = 0;
  const auto [end, error] = std::from_chars(word.begin(), word.end(), number);
  if (error != std::errc() || end != word.end() || !std::isfinite(number)) return std::nullopt;
  return number + 0.0;
}

std::string ValueText(const World& world, TypeId type, Value value) {
  if (!IsDefined(value)) return "?";
  return IsNumeric(type) ? NumberText(value) : world.objects()[static_cast<ObjectId>(value)];
}

std::string AtomText(const World& world, SymbolId symbol, std::span<const Value> objects) {
  const std::string& name = world.domain().symbol_names[symbol];
  if (world.domain().symbols[symbol].kind == Symbol::kProperty) {
    return ValueText(world, kObjectType, objects[0]) + "." + name;
  }
  std::string text = name + "(";
  for (size_t i = 0; i < objects.size(); ++i) {
    if (i > 0) text += ", ";
    text += ValueText(world, kObjectType, objects[i]);
  }
  return text + ")";
}

std::string AtomText(const World& world, AtomId atom) {
  const SymbolId symbol = world.SymbolOf(atom);
  std::vector<Value> objects(world.domain().symbols[symbol].parameters.size());
  for (size_t i = 0; i < objects.size(); ++i) objects[i] = world.ArgumentOf(atom, i);
  return AtomText(world, symbol, objects);
}

std::string TaskText(const World& world, TaskId task, const Value* arguments) {
  const Task& declared = world.domain().tasks[task];
  std::string text = world.domain().task_names[task] + "(";
  for (size_t i = 0; i < declared.arity; ++i) {
    if (i > 0) text += ", ";
    text += ValueText(world, declared.variables[i].type, arguments[i]);
  }
  return text + ")";
}

}  // namespace wayfarer::htn
