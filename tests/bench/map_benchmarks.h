// What the benchmarks of maps and paths share.
#pragma once

#include <string>

#include "tests/bench/bench.h"
#include "wayfarer/v1/path_service.pb.h"

namespace wayfarer::bench {

double ResidentBytes();  // Of this process.
double PeakResidentBytes(int pid);

// A benchmark whose only arguments are a map and queries.
void AddWorkloadBenchmark(Command& program, const std::string& name, const std::string& help,
                          absl::StatusOr<Figures> (*measure)(Workload&));

v1::FindPathRequest PathRequest(const std::string& map, const client::ScenarioRow& query);

void AddLivingMapBenchmarks(Command& program);
void AddUploadBenchmark(Command& program);

}  // namespace wayfarer::bench
