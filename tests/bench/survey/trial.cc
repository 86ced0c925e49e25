#include "tests/bench/survey/trial.h"

#include <algorithm>
#include <cmath>
#include <stdexcept>

#include "absl/strings/str_cat.h"
#include "tests/bench/bench.h"

namespace wayfarer::bench {
namespace {

void Require(const absl::Status& status) {
  if (!status.ok()) throw std::runtime_error(status.ToString());
}

std::string OutputOf(const test::Finished& finished) {
  if (finished.exit_code != 0) throw std::runtime_error(finished.err);
  return finished.out;
}

double Median(std::vector<double> values) {
  std::ranges::sort(values);
  return values[values.size() / 2];
}

// The median of what measure(turn) returns, but for its first turn, which warms up.
double MedianOfTurns(double seconds, absl::FunctionRef<double(size_t)> measure) {
  const double end = WallSeconds() + seconds;
  measure(0);
  std::vector<double> values;
  while (values.size() < 3 || WallSeconds() < end) values.push_back(measure(values.size() + 1));
  return Median(values);
}

// Reading the clock costs more than the quickest jobs, so those are timed in ever longer runs.
double TimeCore(const Trial& trial, double seconds) {
  constexpr double kShortestRun = 1e-3;
  size_t turn = 0;
  size_t run = 1;
  return MedianOfTurns(seconds, [&](size_t) {
    const double began = CpuSeconds();
    for (size_t i = 0; i < run; ++i) trial.core(turn++);
    const double spent = CpuSeconds() - began;
    return spent / std::exchange(run, spent < kShortestRun ? 2 * run : run);
  });
}

double TimePython(const Trial& trial, const Stopwatch& watch, const std::string& address) {
  const test::ScratchFolder folder;
  for (size_t i = 0; i < trial.calls.bytes().size(); ++i) {
    folder.Write(absl::StrCat("request-", i), trial.calls.bytes()[i]);
  }
  test::Words command = {watch.python,      WAYFARER_TIME_CALLS,
                         address,           absl::StrCat(watch.seconds),
                         folder.PathOf(""), std::string{trial.calls.type().full_name()}};
  if (!trial.before.empty()) {
    folder.Write("before", trial.before.bytes()[0]);
    command.emplace_back(trial.before.type().full_name());
  }
  return std::stod(OutputOf(test::RunToEnd(command)));
}

}  // namespace

Timings Stopwatch::Time(const Trial& trial, test::RunningServer& server) const {
  const auto prepare = [&] {
    if (!trial.before.empty()) Require(trial.before.Send(server.client(), 0));
  };
  Timings timings = {NAN, NAN, NAN, NAN, NAN};
  if (trial.core) timings.core_cpu = TimeCore(trial, seconds);
  if (!trial.calls.empty()) {
    std::vector<double> server_cpu;
    timings.cpp_wall = MedianOfTurns(seconds, [&](size_t turn) {
      prepare();
      const double cpu_before = server.process().CpuSeconds();
      const double began = WallSeconds();
      Require(trial.calls.Send(server.client(), turn));
      const double wall = WallSeconds() - began;
      if (turn > 0) server_cpu.push_back(server.process().CpuSeconds() - cpu_before);
      return wall;
    });
    timings.server_cpu = Median(server_cpu);
    if (!python.empty()) timings.python_wall = TimePython(trial, *this, server.address());
  }
  if (!trial.command.empty()) {
    timings.cli_wall = MedianOfTurns(seconds, [&](size_t) {
      prepare();
      const double began = WallSeconds();
      OutputOf(server.Cli(trial.command));
      return WallSeconds() - began;
    });
  }
  return timings;
}

}  // namespace wayfarer::bench
