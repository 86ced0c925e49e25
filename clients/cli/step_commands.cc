#include <iostream>
#include <map>

#include "absl/strings/str_cat.h"
#include "clients/cli/arguments.h"
#include "clients/cli/report.h"
#include "clients/cli/scene.h"
#include "clients/import/message_file.h"

namespace wayfarer::cli {
namespace {

struct SceneArguments {
  void AddTo(Command& command) {
    command.Choice("--mode", mode, {"crowd", "rotating"}, "How agents avoid each other")
        .Flag("--no-routing", no_routing, "Head straight for the goal")
        .Optional("--ticks", ticks, "Stop after this many ticks at the latest")
        .Optional("--png", png, "Draw the trails to this file")
        .Optional("--pixels", pixels, "The picture's longer side");
  }

  std::string mode;
  bool no_routing = false;
  int ticks = 10'000;
  std::string png;
  int pixels = 1000;
  int group = 0;
};

void PrintAgentsAsJson(const SceneRun& run) {
  for (size_t g = 0; g < run.groups.size(); ++g) {
    for (size_t i = 0; i < run.groups[g].size(); ++i) {
      const AgentRun& agent = run.groups[g][i];
      std::cout << absl::StrFormat(
                       R"({"group": %d, "agent": %d, "outcome": "%s", "position": [%s, %s], )"
                       R"("ticks": %d, "travelled": %s})",
                       g, i, ShortName(agent.outcome), NumberText(agent.trail.points.back().x),
                       NumberText(agent.trail.points.back().y), agent.last_move,
                       NumberText(agent.travelled))
                << '\n';
    }
  }
}

void PrintSceneSummary(const SceneRun& run) {
  std::map<v1::StepOutcome, int> counts;
  int last_move = 0;
  double travelled = 0;
  for (const auto& group : run.groups) {
    for (const AgentRun& agent : group) {
      ++counts[agent.outcome];
      last_move = std::max(last_move, agent.last_move);
      travelled += agent.travelled;
    }
  }
  for (const auto& [outcome, count] : counts) {
    std::cout << count << ' ' << ShortName(outcome) << "  ";
  }
  std::cout << absl::StrFormat("ticks %d  travelled %.2f\n", last_move, travelled);
}

absl::Status PlayScene(Session& session, v1::StepAgentsRequest scene, const SceneArguments& args) {
  if (args.ticks < 1) return Invalid("--ticks: is %d, but must be at least 1", args.ticks);
  WAYFARER_TRY(CheckPixels(args.pixels));
  const bool draws = !args.png.empty();
  if (scene.groups().empty()) return Invalid("the scene has no groups");
  if (args.group < 0 || args.group >= scene.groups_size() ||
      (draws && scene.groups(args.group).agents().empty())) {
    return Invalid("--group: the scene has no agents in a group %d", args.group);
  }
  if (!args.mode.empty()) {
    scene.mutable_settings()->set_mode(args.mode == "crowd" ? v1::STEP_MODE_CROWD
                                                            : v1::STEP_MODE_ROTATING);
  }
  if (args.no_routing) scene.mutable_settings()->set_routing(false);

  WAYFARER_ASSIGN(SceneRun run, RunScene(session, scene, args.ticks, draws ? args.group : -1));
  session.json() ? PrintAgentsAsJson(run) : PrintSceneSummary(run);
  if (!draws) return absl::OkStatus();
  WAYFARER_ASSIGN(picture::TrailScene drawn, FetchScenery(session, scene, args.group));
  for (AgentRun& agent : run.groups[args.group]) drawn.trails.push_back(std::move(agent.trail));
  return picture::DrawTrails(drawn, args.pixels).WritePng(args.png);
}

void AddSceneCommand(Command command, Session& session) {
  struct Arguments : SceneArguments {
    std::string file;
    std::string map;
  };
  auto& args = command.Arguments<Arguments>();
  command.Required("FILE", args.file, "A StepAgentsRequest in JSON or text format")
      .Optional("--map", args.map, "The map, in place of the file's")
      .Optional("--group", args.group, "The group to draw, counted from 0");
  args.AddTo(command);
  command.Does([&]() -> absl::Status {
    v1::StepAgentsRequest scene;
    WAYFARER_TRY(client::ReadMessageFile(args.file, scene));
    if (!args.map.empty()) scene.set_map(args.map);
    return PlayScene(session, std::move(scene), args);
  });
}

void AddWalkCommand(Command command, Session& session) {
  struct Arguments : SceneArguments {
    ViewArguments view;
    std::vector<std::string> points;
    double radius = 0.4;
    double speed = 0.5;
  };
  auto& args = command.Arguments<Arguments>();
  command.Required("NAME", args.view.map, "The map")
      .Required("POINTS", args.points, "X,Y in the world: a start and a goal for each agent")
      .Optional("--radius", args.radius, "Of each agent")
      .Optional("--speed", args.speed, "The length of a step")
      .Optional("--close", args.view.closed, "A door that is closed; may be repeated")
      .Optional("--block", args.view.blocked, "X,Y[,W,H]: cells to block; may be repeated");
  args.AddTo(command);
  command.Does([&]() -> absl::Status {
    if (args.points.size() % 2 != 0) return Invalid("give a start and a goal for each agent");
    v1::StepAgentsRequest scene;
    scene.set_map(args.view.map);
    v1::AgentGroup& group = *scene.add_groups();
    WAYFARER_ASSIGN(*group.mutable_view(), args.view.View());
    group.mutable_view()->clear_agent_size();
    for (size_t i = 0; i < args.points.size(); i += 2) {
      v1::Agent& agent = *group.add_agents();
      WAYFARER_ASSIGN(*agent.mutable_position(), ParsePoint(args.points[i]));
      WAYFARER_ASSIGN(*agent.mutable_goal(), ParsePoint(args.points[i + 1]));
      agent.set_radius(args.radius);
      agent.set_speed(args.speed);
    }
    return PlayScene(session, std::move(scene), args);
  });
}

}  // namespace

void AddStepCommands(Command& program, Session& session) {
  AddWalkCommand(program.Subcommand("walk", "Steps agents across a map until they rest"), session);
  AddSceneCommand(program.Subcommand("scene", "Steps the agents of a file until they rest"),
                  session);
}

}  // namespace wayfarer::cli
