#pragma once

#include <array>
#include <memory>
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

// The tasks that a request wants done, and its goal. Compiles itself when it is first planned, so
// use one per thread.
class Network {
 public:
  // The program must outlive the network.
  Network(const Program& program, Method tasks) : program_(program), tasks_(std::move(tasks)) {}
  Network(const Network&) = delete;
  Network& operator=(const Network&) = delete;

  const Method& tasks() const { return tasks_; }

  // Code that does the network's tasks. `world` has the objects that they name.
  const Instruction* Start(Style style, const World& world) {
    Compiled& compiled = compiled_[static_cast<size_t>(style)];
    if (compiled.code.empty()) Compile(style, world, compiled);
    return compiled.code.data();
  }

 private:
  struct Compiled {
    std::vector<Instruction> code;
    std::unique_ptr<Procedure> procedure;
  };

  void Compile(Style style, const World& world, Compiled& compiled) const;

  const Program& program_;
  Method tasks_;
  std::array<Compiled, 2> compiled_;
};

}  // namespace wayfarer::htn
