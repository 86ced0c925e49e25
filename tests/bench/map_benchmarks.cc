#include "tests/bench/map_benchmarks.h"

#include <fstream>

namespace wayfarer::bench {
namespace {

double StatusBytes(const std::string& process, const std::string& key) {
  std::ifstream status("/proc/" + process + "/status");
  double kibibytes = 0;
  for (std::string word; status >> word && word != key;) {
  }
  status >> kibibytes;
  return 1024 * kibibytes;
}

}  // namespace

double ResidentBytes() { return StatusBytes("self", "VmRSS:"); }
double PeakResidentBytes(int pid) { return StatusBytes(std::to_string(pid), "VmHWM:"); }

void AddWorkloadBenchmark(Command& program, const std::string& name, const std::string& help,
                          absl::StatusOr<Figures> (*measure)(Workload&)) {
  Command command = program.Subcommand(name, help);
  auto& load = command.Arguments<Workload>();
  load.AddTo(command);
  Reports(command, [&load, measure] { return measure(load); });
}

v1::FindPathRequest PathRequest(const std::string& map, const client::ScenarioRow& query) {
  v1::FindPathRequest request;
  request.set_map(map);
  request.mutable_start()->set_x(query.start.x);
  request.mutable_start()->set_y(query.start.y);
  request.mutable_goal()->set_x(query.goal.x);
  request.mutable_goal()->set_y(query.goal.y);
  return request;
}

}  // namespace wayfarer::bench
