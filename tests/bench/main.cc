#include "tests/bench/bench.h"

int main(int argc, char** argv) {
  using namespace wayfarer::bench;
  Command program("wayfarer-bench",
                  "Times Wayfarer. Figures are CPU time over all threads, unless named wall.",
                  WAYFARER_VERSION);
  AddSurvey(program);
  AddPathBenchmarks(program);
  AddRpcBenchmarks(program);
  AddStepBenchmarks(program);
  AddPlanBenchmarks(program);
  return program.Run(argc, argv);
}
