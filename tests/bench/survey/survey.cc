#include "tests/bench/survey/survey.h"

#include <cmath>
#include <iostream>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "google/protobuf/util/json_util.h"
#include "tests/bench/bench.h"

namespace wayfarer::bench {
namespace {

// With two or three digits, as no more repeat from run to run.
std::string TimeText(double seconds) {
  if (std::isnan(seconds)) return "";
  const bool short_time = seconds < 1e-3;
  const double number = seconds * (short_time ? 1e6 : 1e3);
  return absl::StrFormat("%.*f %s", (number < 10) + (number < 1), number, short_time ? "us" : "ms");
}

absl::Status RunSurvey(const Survey::Options& options) try {
  if (options.sizes < 1 || options.sizes > 3) return Invalid("--sizes: must be 1, 2 or 3");
  Survey survey(options);
  std::cout << "| Job | Input | Core CPU | Server CPU | C++ wall | Python wall | CLI wall |\n"
               "|---|---|--:|--:|--:|--:|--:|\n";
  for (const auto part : {SurveyMaps, SurveyPaths, SurveySteps, SurveyPlans}) part(survey);
  return survey.CheckComplete();
} catch (const std::exception& failure) {
  return absl::InternalError(failure.what());
}

}  // namespace

Cell Arena::AnyCell() const {
  const Ground& ground = *indexed.indexes()[0]->ground;
  while (true) {
    const Cell cell = dice.SetCellOf(ground.open());
    if (ground.regions().MayConnect(cell, heart)) return cell;
  }
}

Survey::Survey(Options options)
    : options_(std::move(options)),
      dice_(options_.seed),
      catalog_server_({"--max-index", "jumps"}) {}

void Survey::Add(const std::string& job, const Sizes& sizes,
                 const std::function<Trial(int)>& make) {
  AddOn(server_, job, sizes, make);
}

void Survey::AddForCatalog(const std::string& job, const Sizes& sizes,
                           const std::function<Trial(int)>& make) {
  AddOn(catalog_server_, job, sizes, make);
}

void Survey::AddOn(test::RunningServer& server, const std::string& job, const Sizes& sizes,
                   const std::function<Trial(int)>& make) {
  if (!absl::StrContains(job, options_.only)) return;
  for (int i = 0; i < options_.sizes && (i == 0 || sizes[i] > 0); ++i) {
    const Trial trial = make(sizes[i]);
    const Timings timings = options_.stopwatch.Time(trial, server);
    if (!trial.calls.empty()) timed_.insert(&trial.calls.type());
    std::cout << "| " << (i == 0 ? job : "") << " | " << trial.input;
    for (const double seconds : {timings.core_cpu, timings.server_cpu, timings.cpp_wall,
                                 timings.python_wall, timings.cli_wall}) {
      std::cout << " | " << TimeText(seconds);
    }
    std::cout << " |" << std::endl;
  }
}

const Arena& Survey::ArenaOf(int side) {
  if (const auto known = arenas_.find(side); known != arenas_.end()) return known->second;
  test::Dice map_dice(options_.seed);
  const test::Rows rows = test::GameRows(side, side, map_dice);
  const std::string name = absl::StrCat("arena", side);
  v1::PutMapRequest put;
  put.set_name(name);
  *put.mutable_map() = test::MapMessageOf(rows);
  const int64_t version = server_.client().Call(put).value().info().version();
  IndexedMap indexed = IndexedMap::Build(test::MapOf(rows));
  std::ignore = server_.client().WaitUntilIndexed(name, version).value();

  // Two cells that are connected lie in the largest region, but for a small chance.
  const Ground& ground = *indexed.indexes()[0]->ground;
  Cell heart = map_dice.SetCellOf(ground.open());
  while (!ground.regions().MayConnect(heart, map_dice.SetCellOf(ground.open()))) {
    heart = map_dice.SetCellOf(ground.open());
  }
  return arenas_.emplace(side, Arena{name, std::move(indexed), dice_, heart}).first->second;
}

std::string Survey::JsonFile(const google::protobuf::Message& message) const {
  std::string json;
  std::ignore = google::protobuf::util::MessageToJsonString(message, &json);
  return File(json);
}

absl::Status Survey::CheckComplete() const {
  if (!options_.only.empty()) return absl::OkStatus();
  for (const auto* request :
       {v1::PutMapRequest::descriptor(), v1::FindPathRequest::descriptor(),
        v1::StepAgentsRequest::descriptor(), v1::FindPlanRequest::descriptor()}) {
    const google::protobuf::ServiceDescriptor& service = *request->file()->service(0);
    for (int i = 0; i < service.method_count(); ++i) {
      if (timed_.contains(service.method(i)->input_type())) continue;
      return absl::InternalError(absl::StrCat(service.method(i)->name(), " has no trial"));
    }
  }
  return absl::OkStatus();
}

std::string CellsText(int side) { return absl::StrCat(side, " x ", side); }
std::string PointText(Cell cell) { return absl::StrCat(cell.x, ",", cell.y); }

void AddSurvey(Command& program) {
  Command survey = program.Subcommand(
      "survey", "Prints a table of every RPC and command, through each interface, at three sizes");
  auto& options = survey.Arguments<Survey::Options>();
  survey.Optional("--only", options.only, "Time only the jobs whose names contain this")
      .Optional("--sizes", options.sizes, "How many of the three sizes, from the smallest")
      .Optional("--seed", options.seed, "Varies the generated maps, queries and agents")
      .Optional("--seconds", options.stopwatch.seconds, "How long to measure each figure")
      .Optional("--python", options.stopwatch.python, "A Python that has the wayfarer package")
      .Does([&] { return RunSurvey(options); });
}

}  // namespace wayfarer::bench
