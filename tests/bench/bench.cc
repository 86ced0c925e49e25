#include "tests/bench/bench.h"

#include <algorithm>
#include <cmath>
#include <ctime>
#include <iostream>

#include "absl/strings/numbers.h"
#include "absl/strings/str_join.h"
#include "absl/strings/strip.h"
#include "core/grid/map_rows.h"
#include "core/grid/regions.h"

namespace wayfarer::bench {
namespace {

double Read(clockid_t clock) {
  timespec time{};
  clock_gettime(clock, &time);
  return time.tv_sec + 1e-9 * time.tv_nsec;
}

// The number in a name like game:512; 0 if the name is of another kind.
int NumberAfter(absl::string_view name, absl::string_view prefix) {
  int number = 0;
  return absl::ConsumePrefix(&name, prefix) && absl::SimpleAtoi(name, &number) ? std::max(number, 0)
                                                                               : 0;
}

}  // namespace

double CpuSeconds() { return Read(CLOCK_PROCESS_CPUTIME_ID); }
double WallSeconds() { return Read(CLOCK_MONOTONIC); }

double MedianSeconds(absl::FunctionRef<void()> work) {
  constexpr double kEnoughSeconds = 0.2;
  work();
  std::vector<double> times;
  for (double total = 0; times.size() < 3 || total < kEnoughSeconds; total += times.back()) {
    const double began = CpuSeconds();
    work();
    times.push_back(CpuSeconds() - began);
  }
  std::ranges::sort(times);
  return times[times.size() / 2];
}

void Reports(Command& command, std::function<absl::StatusOr<Figures>()> measure) {
  auto& json = command.Arguments<bool>();
  command.Flag("--json", json, "Print one JSON object").Does([&json, measure = std::move(measure)] {
    WAYFARER_ASSIGN(const Figures figures, measure());
    std::vector<std::string> lines;
    for (const auto& [name, value] : figures) {
      const std::string number =
          absl::StrFormat("%.*g", value < 1e4 ? 4 : 15, value < 1e4 ? value : std::round(value));
      lines.push_back(json ? absl::StrFormat(R"("%s": %s)", name, number)
                           : absl::StrFormat("%-24s %s", name, number));
    }
    std::cout << (json ? "{" + absl::StrJoin(lines, ", ") + "}" : absl::StrJoin(lines, "\n"))
              << '\n';
    return absl::OkStatus();
  });
}

void Workload::AddTo(Command& command) {
  command.Required("MAP", map_name, "A map file, or game:SIDE or noise:SIDE to generate one")
      .Required("SCEN", scenario_name, "A scenario file, or random:COUNT");
}

absl::Status Workload::Load() {
  test::Dice dice(1);
  const int game_side = NumberAfter(map_name, "game:");
  if (const int side = game_side + NumberAfter(map_name, "noise:"); side > 0) {
    WAYFARER_TRY(Map::CheckSize(side, side));
    rows =
        game_side > 0 ? test::GameRows(side, side, dice) : test::NoiseRows(side, side, 0.2, dice);
  } else {
    WAYFARER_ASSIGN(rows, client::ReadMapRows(map_name));
  }
  WAYFARER_ASSIGN(const MapSpec spec,
                  SpecFromRows(std::vector<absl::string_view>(rows.begin(), rows.end())));
  rows = RowsOf(spec.open);
  if (spec.open.Count() == 0) return Invalid("%s has no open cell", map_name);

  const size_t count = NumberAfter(scenario_name, "random:");
  if (count == 0) {
    WAYFARER_ASSIGN(queries, client::ReadScenario(scenario_name));
    return absl::OkStatus();
  }
  const Regions regions(spec.open, spec.diagonal, {}, {});
  while (queries.size() < count) {
    const client::ScenarioRow query = {dice.SetCellOf(spec.open), dice.SetCellOf(spec.open), -1};
    if (regions.MayConnect(query.start, query.goal)) queries.push_back(query);
  }
  return absl::OkStatus();
}

}  // namespace wayfarer::bench
