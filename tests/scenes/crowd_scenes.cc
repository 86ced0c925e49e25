#include "tests/scenes/crowd_scenes.h"

#include <numbers>
#include <random>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "tests/scenes/referee.h"

namespace wayfarer::avoid {
namespace {

constexpr double kRadius = 1.5;
constexpr double kSpeed = 2;

void AddAgent(Vec2 start, Vec2 goal, CrowdScene& scene) {
  scene.group.agents.push_back(
      {.position = start, .goal = goal, .radius = kRadius, .speed = kSpeed});
}

Vec2 Heading(double turns) {
  return {std::cos(2 * std::numbers::pi * turns), std::sin(2 * std::numbers::pi * turns)};
}

// Open ground up to `reach` from the origin, in cells of one unit, but for `walls`.
Map MapWith(int reach, std::initializer_list<Rect> walls) {
  MapSpec spec = {.open = BitGrid(2 * reach, 2 * reach),
                  .transform = {.origin = {-1.0 * reach, -1.0 * reach}},
                  .indexed_sizes = {static_cast<int>(2 * kRadius)}};
  spec.open.Fill(spec.open.bounds(), true);
  for (const Rect& wall : walls) {
    spec.open.Fill(Rect::At({wall.left + reach, wall.top + reach}, wall.width(), wall.height()),
                   false);
  }
  return *Map::Create(std::move(spec));
}

void MakeCircle(int count, CrowdScene& scene) {
  for (int i = 0; i < count; ++i) {
    const Vec2 start = Heading(1.0 * i / count) * (0.8 * count);
    AddAgent(start, -start, scene);
  }
}

void MakeBlocks(CrowdScene& scene) {
  scene.map = MapWith(
      150, {{10, 10, 40, 40}, {-40, 10, -10, 40}, {10, -40, 40, -10}, {-40, -40, -10, -10}});
  for (int i = 0; i < 5; ++i) {
    for (int j = 0; j < 5; ++j) {
      for (const Vec2 signs : {Vec2{1, 1}, Vec2{-1, 1}, Vec2{1, -1}, Vec2{-1, -1}}) {
        const Vec2 start = {signs.x * (55 + 10 * i), signs.y * (55 + 10 * j)};
        AddAgent(start, -start, scene);
      }
    }
  }
}

void MakeDoor(CrowdScene& scene) {
  scene.map = MapWith(200, {{-1, 6, 1, 200}, {-1, -200, 1, -6}});
  for (const int side : {1, -1}) {
    for (int i = 0; i < 10; ++i) {
      for (int j = 0; j < 10; ++j) {
        const Vec2 start = {side * (20.0 + 5 * i), -22.5 + 5 * j};
        AddAgent(start, start - Vec2{85.0 * side, 0}, scene);
      }
    }
  }
}

void MakeField(std::mt19937& random, CrowdScene& scene) {
  for (int i = 0; i < 100; ++i) {
    for (int j = 0; j < 100; ++j) {
      const Vec2 start = {8.0 * i, 8.0 * j};
      AddAgent(start, start + Heading(random() * 0x1p-32) * 100, scene);
    }
  }
}

}  // namespace

absl::StatusOr<CrowdScene> MakeCrowdScene(absl::string_view name, uint32_t seed) {
  CrowdScene scene;
  scene.settings = {
      .time_step = 0.25, .max_neighbours = 10, .time_horizon = 5, .neighbour_distance = 15};
  std::mt19937 random(seed);
  if (name == "circle250") {
    MakeCircle(250, scene);
  } else if (name == "circle1000") {
    MakeCircle(1000, scene);
  } else if (name == "blocks") {
    MakeBlocks(scene);
  } else if (name == "door") {
    MakeDoor(scene);
  } else if (name == "field") {
    MakeField(random, scene);
  } else {
    return absl::InvalidArgumentError(absl::StrCat("no scene is named ", name, "; there are ",
                                                   absl::StrJoin(kCrowdScenes, ", ")));
  }

  double longest = 0;
  for (Agent& agent : scene.group.agents) {
    longest = std::max(longest, Length(agent.goal - agent.position));
    if (seed == 0 || name == "field") continue;
    const Vec2 direction = Heading(random() * 0x1p-32);
    agent.position = agent.position + direction * (random() * 0x1p-32 * kRadius / 3);
  }
  const int allowance = name == "door" ? 10 : 3;
  scene.most_steps = static_cast<int>(allowance * longest / kSpeed / scene.settings.time_step);
  return scene;
}

CrowdResult Judge(CrowdScene& scene, absl::FunctionRef<void()> step) {
  const std::vector<Agent>& agents = scene.group.agents;
  const Referee referee(scene.map ? &*scene.map : nullptr, scene.group);
  std::vector<Vec2> before(agents.size());
  std::vector<bool> has_arrived(agents.size());
  size_t arrived = 0;
  CrowdResult result;
  for (; result.steps < scene.most_steps && arrived < agents.size(); ++result.steps) {
    for (size_t i = 0; i < agents.size(); ++i) before[i] = agents[i].position;
    step();
    for (size_t i = 0; i < agents.size(); ++i) {
      const Agent& agent = agents[i];
      result.wall_crossings += referee.Crosses(before[i], agent.position, agent.radius);
      if (has_arrived[i] || Length(agent.goal - agent.position) > agent.radius) continue;
      has_arrived[i] = true;
      ++arrived;
    }
    result.deepest_overlap = std::max(result.deepest_overlap, DeepestOverlap(agents));
  }
  result.arrived = 1.0 * arrived / agents.size();
  return result;
}

}  // namespace wayfarer::avoid
