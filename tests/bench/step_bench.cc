// Avoidance steps: lone agents on a map, crowds, and a game's tick through the server.

#include <deque>
#include <numeric>

#include "clients/cpp/steps.h"
#include "core/avoid/stepper.h"
#include "core/path/path_finder.h"
#include "tests/bench/bench.h"
#include "tests/harness/running_server.h"
#include "tests/scenes/crowd_scenes.h"
#include "tests/scenes/referee.h"

namespace wayfarer::bench {
namespace {

constexpr double kWalkerRadius = 0.4;

avoid::Vec2 MiddleOf(Cell cell) { return {cell.x + 0.5, cell.y + 0.5}; }

struct WalkArguments : Workload {
  std::string mode = "crowd";
};

absl::StatusOr<Figures> MeasureWalks(WalkArguments& args) {
  WAYFARER_TRY(args.Load());
  const IndexedMap map = IndexedMap::Build(test::MapOf(args.rows));
  const avoid::World world = {
      &map, 1, {.mode = args.mode == "crowd" ? avoid::Mode::kCrowd : avoid::Mode::kRotating}};
  avoid::Group group;
  const avoid::Referee referee(&map.map(), group);
  avoid::Stepper stepper;
  PathFinder finder;
  std::vector<avoid::Vec2> trail;
  double arrived = 0;
  double crossings = 0;
  double ratios = 0;
  double seconds = 0;
  double steps = 0;
  for (const double speed : {0.5, 3.0}) {
    for (const auto& [start, goal, length] : args.queries) {
      const double shortest = length >= 0 ? length : finder.Measure(map.View(), start, goal).cost;
      group.agents = {{MiddleOf(start), MiddleOf(goal), kWalkerRadius, speed}};
      const avoid::Agent& agent = group.agents[0];
      trail = {agent.position};
      // A step ends at each corner, so among many corners even a fast agent needs one for each
      // cell.
      const double most_steps = 3 * shortest / std::min(speed, 1.0) + 10;
      const double before = CpuSeconds();
      while (agent.state.outcome != avoid::Outcome::kArrived && trail.size() < most_steps) {
        WAYFARER_TRY(stepper.Step(world, group));
        trail.push_back(agent.position);
      }
      seconds += CpuSeconds() - before;
      steps += trail.size() - 1;

      double travelled = 0;
      for (size_t i = 1; i < trail.size(); ++i) {
        travelled += Length(trail[i] - trail[i - 1]);
        crossings += referee.Crosses(trail[i - 1], trail[i], kWalkerRadius);
      }
      if (Length(agent.position - agent.goal) > 1e-3) continue;
      ++arrived;
      ratios += shortest > 0 ? travelled / shortest : 1;
    }
  }
  return Figures{{"arrived", arrived / (2 * args.queries.size())},
                 {"wall_crossings", crossings},
                 {"failed_walks", 2 * args.queries.size() - arrived},
                 {"length_ratio", ratios / std::max(arrived, 1.0)},
                 {"step_ns", 1e9 * seconds / steps}};
}

absl::StatusOr<Figures> MeasureCrowd(const std::string& name, int seed) {
  WAYFARER_ASSIGN(avoid::CrowdScene scene, avoid::MakeCrowdScene(name, seed));
  std::optional<IndexedMap> map;
  if (scene.map) map.emplace(IndexedMap::Build(*scene.map));
  const avoid::World world = {map ? &*map : nullptr, 1, scene.settings};
  avoid::Stepper stepper;
  absl::Status status;
  double seconds = 0;
  const avoid::CrowdResult result = avoid::Judge(scene, [&] {
    const double before = CpuSeconds();
    status.Update(stepper.Step(world, scene.group));
    seconds += CpuSeconds() - before;
  });
  WAYFARER_TRY(status);
  return Figures{{"agent_step_ns", 1e9 * seconds / result.steps / scene.group.agents.size()},
                 {"arrived", result.arrived},
                 {"deepest_overlap", result.deepest_overlap},
                 {"wall_crossings", result.wall_crossings},
                 {"steps", result.steps},
                 {"steps_allowed", scene.most_steps}};
}

struct TickArguments : Workload {
  int agents = 5000;
  int groups = 1;
  int blocks = 0;
  int ticks = 400;
};

// Agents at three cells a second and 20 ticks a second.
v1::BatchStepAgentsRequest FirstTick(const TickArguments& args) {
  v1::BatchStepAgentsRequest request;
  request.set_map("m");
  request.mutable_settings()->set_time_step(0.05);
  test::Dice dice(2);
  for (int g = 0; g < args.groups; ++g) {
    v1::PackedAgentGroup& group = *request.add_groups();
    group.add_radii(kWalkerRadius);
    group.add_speeds(3);
    for (int i = 0; i < args.blocks; ++i) {
      const Cell corner = args.queries[dice.Below(std::ssize(args.queries))].goal;
      v1::Rect& rect = *group.mutable_view()->add_blocked();
      rect.set_x(corner.x + 1);
      rect.set_y(corner.y + 1);
      rect.set_width(4);
    }
  }
  for (int i = 0; i < args.agents; ++i) {
    const auto& [start, goal, length] = args.queries[i % args.queries.size()];
    v1::PackedAgentGroup& group = *request.mutable_groups(i % args.groups);
    for (const double number : {start.x + 0.5, start.y + 0.5}) group.add_positions(number);
    for (const double number : {goal.x + 0.5, goal.y + 0.5}) group.add_goals(number);
  }
  return request;
}

absl::StatusOr<Figures> MeasureTicks(TickArguments& args) {
  if (std::min({args.agents, args.groups, args.ticks}) < 1) {
    return Invalid("--agents, --groups and --ticks must be at least 1");
  }
  WAYFARER_TRY(args.Load());
  std::deque<test::RunningServer> servers;
  for (const char* threads : {"1", "2"}) {
    servers.emplace_back(test::Words{"--threads", threads}).PutMap("m", args.rows);
  }
  v1::BatchStepAgentsRequest request = FirstTick(args);
  std::array<std::vector<double>, 2> seconds;
  double different = 0;
  for (int tick = 0; tick < args.ticks; ++tick) {
    std::array<v1::BatchStepAgentsResponse, 2> responses;
    for (int s = 0; s < 2; ++s) {
      const double before = servers[s].process().CpuSeconds();
      WAYFARER_ASSIGN(responses[s], servers[s].client().Call(request));
      seconds[s].push_back(servers[s].process().CpuSeconds() - before);
    }
    different += responses[0].SerializeAsString() != responses[1].SerializeAsString();
    client::CarryOver(responses[0], request);
  }
  const auto mean_ms = [](const std::vector<double>& all) {
    return 1e3 * std::accumulate(all.begin(), all.end(), 0.0) / all.size();
  };
  const double first = seconds[1].front();
  std::ranges::sort(seconds[1]);
  return Figures{{"tick_ms", mean_ms(seconds[1])},
                 {"tick_p99_ms", 1e3 * seconds[1][seconds[1].size() * 99 / 100]},
                 {"first_tick_ms", 1e3 * first},
                 {"one_thread_tick_ms", mean_ms(seconds[0])},
                 {"different_replies", different}};
}

}  // namespace

void AddStepBenchmarks(Command& program) {
  Command walk = program.Subcommand("walk", "Walks a lone routed agent, at speeds 0.5 and 3");
  auto& walks = walk.Arguments<WalkArguments>();
  walks.AddTo(walk);
  walk.Choice("--mode", walks.mode, {"crowd", "rotating"}, "How it steps");
  Reports(walk, [&] { return MeasureWalks(walks); });

  Command crowd = program.Subcommand("crowd", "Runs a crowd scene");
  auto& name = crowd.Arguments<std::string>();
  auto& seed = crowd.Arguments<int>();
  crowd.Required("SCENE", name, "circle250, circle1000, blocks, door or field")
      .Optional("--seed", seed, "Varies the scene");
  Reports(crowd, [&] { return MeasureCrowd(name, seed); });

  Command tick = program.Subcommand(
      "tick", "Times the server's CPU for a tick of routed agents, on two threads and on one");
  auto& ticks = tick.Arguments<TickArguments>();
  ticks.AddTo(tick);
  tick.Optional("--agents", ticks.agents, "How many agents there are")
      .Optional("--groups", ticks.groups, "How many groups they are split into")
      .Optional("--blocks", ticks.blocks, "How many rectangles each group blocks")
      .Optional("--ticks", ticks.ticks, "How many ticks to run");
  Reports(tick, [&] { return MeasureTicks(ticks); });
}

}  // namespace wayfarer::bench
