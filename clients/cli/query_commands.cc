// The queries beside a path.

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "clients/cli/arguments.h"
#include "clients/cli/report.h"
#include "clients/cli/session.h"

namespace wayfarer::cli {
namespace {

void AddMatrix(Command command, Session& session) {
  struct Arguments : ViewArguments {
    std::vector<std::string> starts, goals;
  };
  auto& args = command.Arguments<Arguments>();
  args.AddTo(command);
  command.Required("STARTS", args.starts, "X,Y each")
      .Optional("--to", args.goals,
                "X,Y: a goal; may be repeated. Without it, the starts are the goals too")
      .Does([&] {
        WAYFARER_ASSIGN(auto request, args.NewRequest<v1::ComputeCostMatrixRequest>());
        WAYFARER_TRY(ParsePoints(args.starts, *request.mutable_starts()));
        WAYFARER_TRY(
            ParsePoints(args.goals.empty() ? args.starts : args.goals, *request.mutable_goals()));
        WAYFARER_ASSIGN(const auto response, session.client().Call(request));
        std::string table;
        for (int i = 0; i < response.costs_size(); ++i) {
          const double cost = response.costs(i);
          absl::StrAppend(&table, cost < 0 ? "-" : absl::StrFormat("%.8g", cost),
                          (i + 1) % request.goals_size() == 0 ? "\n" : "\t");
        }
        session.Print(response, table);
        return absl::OkStatus();
      });
}

void AddFlow(Command command, Session& session) {
  struct Arguments : ViewArguments {
    std::vector<std::string> goals;
    std::optional<double> max_cost;
    bool outward = false;
  };
  auto& args = command.Arguments<Arguments>();
  args.AddTo(command);
  command.Required("GOALS", args.goals, "X,Y each")
      .Optional("--max-cost", args.max_cost, "Leave out cells that cost more")
      .Flag("--outward", args.outward, "Count costs from the goals: an agent's movement range")
      .Does([&] {
        WAYFARER_ASSIGN(auto request, args.NewRequest<v1::ComputeFlowFieldRequest>());
        WAYFARER_TRY(ParsePoints(args.goals, *request.mutable_goals()));
        if (args.max_cost) request.set_max_cost(*args.max_cost);
        request.set_outward(args.outward);
        request.set_with_costs(session.json());
        WAYFARER_ASSIGN(const auto response, session.client().Call(request));
        session.Print(response, absl::StrFormat("From %d,%d; steps as on a numeric keypad:\n%s\n",
                                                response.window().x(), response.window().y(),
                                                absl::StrJoin(response.steps(), "\n")));
        return absl::OkStatus();
      });
}

void AddRay(Command command, Session& session) {
  struct Arguments : ViewArguments {
    std::string start, goal;
  };
  auto& args = command.Arguments<Arguments>();
  args.AddTo(command);
  command.Required("START", args.start, "X,Y").Required("GOAL", args.goal, "X,Y").Does([&] {
    WAYFARER_ASSIGN(auto request, args.NewRequest<v1::CastRayRequest>());
    WAYFARER_ASSIGN(*request.mutable_start(), ParsePoint(args.start));
    WAYFARER_ASSIGN(*request.mutable_goal(), ParsePoint(args.goal));
    WAYFARER_ASSIGN(const auto ray, session.client().Call(request));
    session.Print(ray, ray.clear() ? "CLEAR\n"
                                   : absl::StrCat("BLOCKED  at ", PointText(ray.hit()), " after ",
                                                  PointText(ray.stop()), "\n"));
    return absl::OkStatus();
  });
}

void AddRandom(Command command, Session& session) {
  struct Arguments : ViewArguments {
    std::string start;
    double radius = 0;
    int64_t seed = 0;
    int count = 1;
  };
  auto& args = command.Arguments<Arguments>();
  args.AddTo(command);
  command.Required("START", args.start, "X,Y")
      .Required("--radius", args.radius, "The greatest distance from the start")
      .Optional("--seed", args.seed, "The same seed picks the same points")
      .Optional("--count", args.count, "How many to pick")
      .Does([&] {
        WAYFARER_ASSIGN(auto request, args.NewRequest<v1::PickRandomPointsRequest>());
        WAYFARER_ASSIGN(*request.mutable_start(), ParsePoint(args.start));
        request.set_radius(args.radius);
        request.set_seed(args.seed);
        request.set_count(args.count);
        WAYFARER_ASSIGN(const auto response, session.client().Call(request));
        std::string text = ShortName(response.outcome());
        for (const v1::Point& point : response.points()) {
          absl::StrAppend(&text, " ", PointText(point));
        }
        session.Print(response, text + "\n");
        return absl::OkStatus();
      });
}

}  // namespace

void AddQueryCommands(Command& program, Session& session) {
  AddMatrix(program.Subcommand("matrix", "Prints the cost from each start to each goal"), session);
  AddFlow(program.Subcommand("flow", "Prints each cell's step toward the nearest goal"), session);
  AddRay(program.Subcommand("ray", "Tells whether one cell sees another"), session);
  AddRandom(program.Subcommand("random", "Picks reachable cells near a start"), session);
}

}  // namespace wayfarer::cli
