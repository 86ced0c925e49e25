// Times every RPC and command through every interface, on a small input, a usual one and one ten
// times as large.
#pragma once

#include <array>
#include <optional>
#include <set>

#include "core/path/indexed_map.h"
#include "tests/bench/survey/trial.h"

namespace wayfarer::bench {

using Sizes = std::array<int, 3>;
inline constexpr Sizes kMapSides = {64, 256, 810};

// A generated map, indexed in this process and on the server.
struct Arena {
  // An open cell that the others which this returns can reach.
  Cell AnyCell() const;

  std::string name;
  IndexedMap indexed;
  test::Dice& dice;
  Cell heart;
};

class Survey {
 public:
  struct Options {
    Stopwatch stopwatch;
    std::string only;  // A part of the names of the jobs to time.
    int sizes = 3;
    int seed = 1;
  };

  explicit Survey(Options options);

  // Prints a row of the table for make(size), for each of `sizes`, or just once if there are none.
  // Throws if a trial fails.
  void Add(const std::string& job, const Sizes& sizes, const std::function<Trial(int)>& make);
  // The same on catalog_server().
  void AddForCatalog(const std::string& job, const Sizes& sizes,
                     const std::function<Trial(int)>& make);

  const Arena& ArenaOf(int side);
  test::Dice& dice() { return dice_; }
  test::RunningServer& server() { return server_; }
  // It builds nothing in the background, which would count toward the calls that follow a write.
  test::RunningServer& catalog_server() { return catalog_server_; }

  // These return the path of a file that lasts until the next one.
  std::string File(const std::string& content) const { return folder_.Write("input", content); }
  std::string JsonFile(const google::protobuf::Message& message) const;

  // Fails if all jobs were asked for, and some RPC of the API had none.
  absl::Status CheckComplete() const;

 private:
  void AddOn(test::RunningServer& server, const std::string& job, const Sizes& sizes,
             const std::function<Trial(int)>& make);

  const Options options_;
  test::Dice dice_;
  test::ScratchFolder folder_;
  test::RunningServer server_;
  test::RunningServer catalog_server_;
  std::map<int, Arena> arenas_;
  std::set<const google::protobuf::Descriptor*> timed_;
};

std::string CellsText(int side);   // 64 x 64
std::string PointText(Cell cell);  // X,Y

void SurveyMaps(Survey& survey);
void SurveyPaths(Survey& survey);
void SurveySteps(Survey& survey);
void SurveyPlans(Survey& survey);

}  // namespace wayfarer::bench
