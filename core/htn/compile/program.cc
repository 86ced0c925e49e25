#include "core/htn/compile/program.h"

#include <algorithm>
#include <numeric>

#include "core/htn/compile/schedule.h"

namespace wayfarer::htn {
namespace {

constexpr Style kStyles[] = {Style::kAsWritten, Style::kLookAhead};

void AddRoutines(std::span<const Method> methods, const Analysis& analysis, Style style,
                 Scheduler& scheduler, Procedure& procedure) {
  std::vector<double> sizes;
  for (uint32_t rank = 0; rank < methods.size(); ++rank) {
    const Method& method = methods[rank];
    const double size = analysis.SizeOf(method);
    if (style == Style::kLookAhead && size == Analysis::kEndless) continue;
    sizes.push_back(size);
    procedure.routines.push_back(scheduler.Schedule(procedure.id, method));
    procedure.routines.back().rank = rank;
    procedure.frame_size = std::max<uint32_t>(procedure.frame_size, method.variables.size());
  }
  procedure.smallest_first.resize(sizes.size());
  std::iota(procedure.smallest_first.begin(), procedure.smallest_first.end(), 0);
  std::ranges::stable_sort(procedure.smallest_first, {}, [&](uint32_t i) { return sizes[i]; });
}

}  // namespace

Program::Program(Domain domain) : domain_(std::move(domain)), analysis_(domain_) {
  const World constants(domain_);
  for (const Style style : kStyles) {
    std::vector<Procedure>& procedures = procedures_[static_cast<size_t>(style)];
    for (TaskId id = 0; id < domain_.tasks.size(); ++id) {
      const Task& task = domain_.tasks[id];
      procedures.push_back({id, &task, Seed(id), task.arity,
                            static_cast<uint32_t>(task.variables.size()), analysis_.SizeOf(id),
                            analysis_.ComponentOf(id).recursive});
    }
    Scheduler scheduler(analysis_, style, procedures, constants);
    for (Procedure& procedure : procedures) {
      AddRoutines(procedure.task->methods, analysis_, style, scheduler, procedure);
    }
  }
}

void Network::Compile(Style style, const World& world, Compiled& compiled) const {
  const Analysis& analysis = program_.analysis();
  const std::vector<Procedure>& procedures = program_.procedures(style);
  compiled.code.reserve(2);
  Instruction& call = compiled.code.emplace_back();
  call.kind = Instruction::kCall;
  // A game asks for one task at a time, thousands of times a tick: that needs no routine.
  if (tasks_.subtasks.size() == 1 && tasks_.variables.empty() && tasks_.preconditions.empty() &&
      tasks_.goal.empty() && !procedures[tasks_.subtasks[0].task].task->primitive) {
    call.callee = &procedures[tasks_.subtasks[0].task];
    call.arguments = tasks_.subtasks[0].arguments;
    call.tail = !analysis.ComponentOf(call.callee->id).nests;
    if (!call.tail) compiled.code.emplace_back().kind = Instruction::kReturn;
    return;
  }
  compiled.procedure = std::make_unique<Procedure>();
  Scheduler scheduler(analysis, style, procedures, world);
  AddRoutines({&tasks_, 1}, analysis, style, scheduler, *compiled.procedure);
  call.callee = compiled.procedure.get();
  call.tail = true;
}

}  // namespace wayfarer::htn
