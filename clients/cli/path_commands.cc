#include <iostream>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "clients/cli/drawing.h"
#include "clients/cli/report.h"
#include "clients/cpp/batches.h"
#include "clients/import/moving_ai.h"

namespace wayfarer::cli {
namespace {

struct PathArguments : ViewArguments {
  void AddTo(Command& command) {
    ViewArguments::AddTo(command);
    command.Optional("POINTS", points, "X,Y: the start, and then the goal")
        .Choice("--form", form, {"turns", "cells", "smooth", "cost_only"}, "Which points to print")
        .Flag("--snap", snap, "Move a blocked end to the nearest open cell")
        .Optional("--max-cost", max_cost, "The most that the path may cost")
        .Flag("--draw", draw, "Draw the path on the map");
  }

  v1::PathOptions Options() const {
    v1::PathOptions options;
    v1::PathForm parsed{};
    const bool given = v1::PathForm_Parse("PATH_FORM_" + absl::AsciiStrToUpper(form), &parsed);
    options.set_form(given ? parsed : v1::PATH_FORM_TURNS);
    options.set_snap(snap);
    options.set_partial(partial);
    options.set_range(range);
    if (max_cost) options.set_max_cost(*max_cost);
    return options;
  }

  // `more_json` and `more_text` tell what the reply has besides the path.
  absl::Status Print(Session& session, const v1::Path& path, int64_t version,
                     const std::string& more_json = "", const std::string& more_text = "") const {
    if (draw) {
      if (world || session.json()) {
        return Invalid("--draw: works neither with --world nor with --json");
      }
      WAYFARER_ASSIGN(Drawing drawing, Drawing::Fetch(session, map));
      WAYFARER_ASSIGN(const v1::View view, View());
      drawing.Mark(view);
      drawing.Mark(path);
      drawing.Print();
    }
    std::cout << (session.json()
                      ? PathJson(path, absl::StrCat(more_json, R"(, "map_version": )", version))
                      : more_text + PathText(path));
    return absl::OkStatus();
  }

  std::vector<std::string> points;
  std::string scenario;
  std::string form = "turns";
  bool snap = false;
  bool partial = false;
  double range = 0;
  std::optional<double> max_cost;
  bool draw = false;
};

absl::Status FindOnePath(Session& session, const PathArguments& args) {
  WAYFARER_ASSIGN(auto request, args.NewRequest<v1::FindPathRequest>());
  WAYFARER_ASSIGN(*request.mutable_start(), ParsePoint(args.points[0]));
  WAYFARER_ASSIGN(*request.mutable_goal(), ParsePoint(args.points[1]));
  *request.mutable_options() = args.Options();
  WAYFARER_ASSIGN(const auto response, session.client().Call(request));
  return args.Print(session, response.path(), response.map_version());
}

absl::Status FindScenarioPaths(Session& session, const PathArguments& args) {
  // Few enough that the longest paths stay within one call's limits.
  constexpr size_t kBatch = 256;
  WAYFARER_ASSIGN(const auto rows, client::ReadScenario(args.scenario));
  v1::BatchFindPathsRequest request;
  request.set_map(args.map);
  request.set_units(args.units());
  *request.mutable_options() = args.Options();
  v1::QueryGroup& group = *request.add_groups();
  WAYFARER_ASSIGN(*group.mutable_view(), args.View());
  for (size_t first = 0; first < rows.size(); first += kBatch) {
    group.clear_ends();
    for (const client::ScenarioRow& row : absl::MakeSpan(rows).subspan(first, kBatch)) {
      for (const int number : {row.start.x, row.start.y, row.goal.x, row.goal.y}) {
        group.add_ends(number);
      }
    }
    WAYFARER_ASSIGN(const auto response, session.client().Call(request));
    for (const v1::Path& path : client::Unpack(response)) {
      WAYFARER_TRY(args.Print(session, path, response.map_version()));
    }
  }
  return absl::OkStatus();
}

absl::Status FindNearestGoal(Session& session, const PathArguments& args) {
  if (args.points.size() < 2) return Invalid("give a start and at least one goal, each as X,Y");
  WAYFARER_ASSIGN(auto request, args.NewRequest<v1::FindNearestRequest>());
  WAYFARER_ASSIGN(*request.mutable_start(), ParsePoint(args.points[0]));
  WAYFARER_TRY(ParsePoints({args.points.begin() + 1, args.points.end()}, *request.mutable_goals()));
  *request.mutable_options() = args.Options();
  WAYFARER_ASSIGN(const auto response, session.client().Call(request));
  if (!response.has_goal_index()) {
    return args.Print(session, response.path(), response.map_version());
  }
  return args.Print(session, response.path(), response.map_version(),
                    absl::StrCat(R"(, "goal_index": )", response.goal_index()),
                    absl::StrCat("goal ", PointText(request.goals(response.goal_index())), ": "));
}

}  // namespace

void AddPathCommands(Command& program, Session& session) {
  auto& args = program.Arguments<PathArguments>();
  Command path = program.Subcommand("path", "Finds a shortest path");
  args.AddTo(path);
  path.Optional("--scen", args.scenario, "A Moving AI scenario file, to answer row by row")
      .Flag("--partial", args.partial,
            "Go as near to the goal as possible, and as far as --max-cost allows")
      .Optional("--range", args.range, "Stop within this distance of the goal")
      .Does([&] {
        if (args.points.size() != (args.scenario.empty() ? 2 : 0)) {
          return Invalid("give either a start and a goal, each as X,Y, or --scen FILE");
        }
        return args.scenario.empty() ? FindOnePath(session, args)
                                     : FindScenarioPaths(session, args);
      });

  Command nearest = program.Subcommand("nearest", "Finds a path to the nearest of several goals");
  args.AddTo(nearest);
  nearest.Does([&] { return FindNearestGoal(session, args); });
}

}  // namespace wayfarer::cli
