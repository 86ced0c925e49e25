// What all benchmarks share: clocks, inputs and the report.
#pragma once

#include <functional>
#include <string>
#include <utility>
#include <vector>

#include "absl/functional/function_ref.h"
#include "clients/command/command.h"
#include "clients/import/moving_ai.h"
#include "core/status.h"
#include "tests/support/map_makers.h"

namespace wayfarer::bench {

using cli::Command;

double CpuSeconds();  // Of all threads of this process.
double WallSeconds();

// Runs `work` once to warm up and then at least three times, and returns its median CPU seconds.
double MedianSeconds(absl::FunctionRef<void()> work);

// A benchmark's results, in the order in which they are printed.
using Figures = std::vector<std::pair<std::string, double>>;

// Makes `command` print the figures of `measure`, as a table or with --json as one object.
void Reports(Command& command, std::function<absl::StatusOr<Figures>()> measure);

// A map and queries on it.
struct Workload {
  // MAP is a file, or game:SIDE or noise:SIDE for a generated map. SCEN is a file, or random:COUNT
  // for pairs of connected cells, whose lengths are then unknown and negative.
  void AddTo(Command& command);
  absl::Status Load();

  std::string map_name;
  std::string scenario_name;
  test::Rows rows;
  std::vector<client::ScenarioRow> queries;
};

void AddPathBenchmarks(Command& program);
void AddPlanBenchmarks(Command& program);
void AddRpcBenchmarks(Command& program);
void AddStepBenchmarks(Command& program);
void AddSurvey(Command& program);

}  // namespace wayfarer::bench
