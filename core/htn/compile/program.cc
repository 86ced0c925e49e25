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

Network::Network(const Program& program, const World& world, Method tasks)
    : program_(program), tasks_(std::move(tasks)) {
  const bool lone_task = tasks_.subtasks.size() == 1 && tasks_.variables.empty() &&
                         tasks_.preconditions.empty() && tasks_.goal.empty() &&
                         !program.domain().tasks[tasks_.subtasks[0].task].primitive;
  for (const Style style : kStyles) {
    Instruction& start = starts_[static_cast<size_t>(style)];
    start.kind = Instruction::kCall;
    start.method = &tasks_;
    // A game asks for one task at a time, thousands of times a tick: that needs no routine.
    if (lone_task && !program.analysis().ComponentOf(tasks_.subtasks[0].task).nests) {
      start.callee = &program.procedures(style)[tasks_.subtasks[0].task];
      start.arguments = tasks_.subtasks[0].arguments;
    } else {
      Procedure& procedure = procedures_[static_cast<size_t>(style)];
      Scheduler scheduler(program.analysis(), style, program.procedures(style), world);
      AddRoutines({&tasks_, 1}, program.analysis(), style, scheduler, procedure);
      start.callee = &procedure;
    }
    start.tail = true;
  }
}

}  // namespace wayfarer::htn
