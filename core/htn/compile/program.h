#pragma once

#include <array>
#include <optional>
#include <vector>

#include "core/htn/compile/analysis.h"
#include "core/htn/compile/routine.h"

namespace wayfarer::htn {

// A domain made ready for planning. It never changes, so any number of threads may share it.
class Program {
 public:
  explicit Program(Domain domain);
  Program(const Program&) = delete;
  Program& operator=(const Program&) = delete;

  const Domain& domain() const { return domain_; }
  const Analysis& analysis() const { return analysis_; }
  const std::vector<Procedure>& procedures(Style style) const {
    return procedures_[static_cast<size_t>(style)];
  }

 private:
  Domain domain_;
  Analysis analysis_;
  std::array<std::vector<Procedure>, 2> procedures_;
};

// The tasks that a request wants done, and its goal, made ready for planning. Threads may share it.
class Network {
 public:
  // `world` has the objects that `tasks` names. The program must outlive the network.
  Network(const Program& program, const World& world, Method tasks);
  Network(const Network&) = delete;
  Network& operator=(const Network&) = delete;

  const Program& program() const { return program_; }
  const Method& tasks() const { return tasks_; }
  // A call that does the network's tasks.
  const Instruction& start(Style style) const { return starts_[static_cast<size_t>(style)]; }

 private:
  const Program& program_;
  Method tasks_;
  std::array<Procedure, 2> procedures_;
  std::array<Instruction, 2> starts_;
};

}  // namespace wayfarer::htn
