#include "server/catalog/domain_size.h"

#include "core/htn/compile/routine.h"

namespace wayfarer::server {
namespace {

constexpr size_t kCompiledForms = 2;   // One for each htn::Style.
constexpr size_t kBytesOfAName = 256;  // With its place in the tables of the domain and a world.

size_t BytesOf(const htn::Expression& expression) {
  size_t bytes = 0;
  expression.ForEachPart([&](const htn::Expression& part) {
    bytes += sizeof part + part.terms.size() * sizeof(htn::Term);
  });
  return bytes;
}

size_t BytesOf(const htn::Variable& variable) { return sizeof variable + variable.name.size(); }

size_t BytesOf(const htn::Condition& condition) {
  return sizeof condition + condition.text.size() + BytesOf(condition.test);
}

size_t BytesOf(const htn::Subtask& subtask) {
  return sizeof subtask + subtask.arguments.size() * sizeof(htn::Term);
}

template <typename Part>
size_t BytesOf(const std::vector<Part>& parts) {
  size_t bytes = 0;
  for (const Part& part : parts) bytes += BytesOf(part);
  return bytes;
}

size_t BytesOf(const htn::Method& method) {
  const size_t instructions = method.variables.size() + method.subtasks.size() + 1;
  const size_t tests = BytesOf(method.preconditions);
  return sizeof method + BytesOf(method.variables) + BytesOf(method.subtasks) + tests +
         kCompiledForms * (sizeof(htn::Routine) + instructions * sizeof(htn::Instruction) + tests);
}

size_t BytesOf(const std::vector<htn::Effect>& effects) {
  size_t bytes = 0;
  const htn::Expression* last_when = nullptr;  // A run of effects shares it.
  for (const htn::Effect& effect : effects) {
    bytes += sizeof effect + effect.text.size() + effect.for_each.size() * sizeof(uint32_t) +
             BytesOf(effect.atom) + BytesOf(effect.value);
    if (effect.when && effect.when.get() != last_when) bytes += BytesOf(*effect.when);
    last_when = effect.when.get();
  }
  return bytes;
}

}  // namespace

size_t CompiledBytes(const htn::Domain& domain) {
  size_t bytes =
      kBytesOfAName * (domain.tasks.size() + domain.symbols.size() + domain.constants.size());
  for (const htn::Task& task : domain.tasks) {
    bytes += sizeof task + kCompiledForms * sizeof(htn::Procedure) + BytesOf(task.variables) +
             BytesOf(task.preconditions) + BytesOf(task.effects) + BytesOf(task.cost);
    for (const htn::Method& method : task.methods) bytes += BytesOf(method);
  }
  return bytes;
}

}  // namespace wayfarer::server
