#include "core/avoid/checks.h"

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "core/avoid/neighbours.h"
#include "core/status.h"

namespace wayfarer::avoid {
namespace {

// Remembers the first number that is out of its range.
class Ranges {
 public:
  void Check(const char* field, double value, double least, double most) {
    if (!(value >= least && value <= most)) [[unlikely]] {
      Refuse(field, value, least, most);
    }
  }
  void CheckLength(const char* field, double value) { Check(field, value, 0, kMaxLength); }
  void CheckPoint(const char* x_field, const char* y_field, Vec2 point) {
    Check(x_field, point.x, -kMaxLength, kMaxLength);
    Check(y_field, point.y, -kMaxLength, kMaxLength);
  }

  bool ok() const { return problem_.empty(); }

  // `where` leads up to the field's name.
  template <typename... Parts>
  absl::Status Error(const Parts&... where) const {
    return absl::InvalidArgumentError(absl::StrCat(where..., problem_));
  }

 private:
  [[gnu::noinline]] void Refuse(const char* field, double value, double least, double most) {
    if (!ok()) return;
    problem_ = absl::StrFormat("%s: %g is not a number from %g to %g", field, value, least, most);
  }

  std::string problem_;
};

bool Sound(const State& state) {
  constexpr float kMost = 1e20F;
  return std::abs(state.velocity_x) < kMost && std::abs(state.velocity_y) < kMost &&
         std::abs(state.goal_x) < kMost && std::abs(state.goal_y) < kMost &&
         std::abs(state.shove_x) < kMost && std::abs(state.shove_y) < kMost &&
         std::abs(state.lag) < kMost && state.frustration >= 0 && state.frustration <= 1 &&
         state.outcome <= Outcome::kOverBudget && state.blocker <= Blocker::kAgent &&
         state.side <= Side::kRight && state.backing <= kDirections.size() &&
         state.route.count < Route::kCapacity && state.route.sequel <= Route::Sequel::kOverBudget;
}

absl::Status CheckAgents(absl::Span<const Agent> agents, const Settings& settings, const Map* map) {
  if (agents.size() > kMaxGroupAgents) {
    return Invalid("agents has %d, but the limit is %d", agents.size(), kMaxGroupAgents);
  }
  const bool routed = map != nullptr && settings.routing;
  const double widest = routed ? Map::kMaxAgentSize * map->transform().cell_size / 2 : kMaxLength;
  const double fastest = kMaxLength / std::max(settings.time_step, 1.0);
  Ranges ranges;
  for (size_t i = 0; i < agents.size(); ++i) {
    const Agent& agent = agents[i];
    ranges.CheckPoint("position.x", "position.y", agent.position);
    ranges.CheckPoint("goal.x", "goal.y", agent.goal);
    ranges.Check("radius", agent.radius, 0, widest);
    ranges.Check("speed", agent.speed, 0, fastest);
    ranges.CheckLength("arrival_radius", agent.arrival_radius);
    ranges.Check("priority", agent.priority, -Agent::kMaxPriority, Agent::kMaxPriority);
    if (!ranges.ok()) return ranges.Error("agents[", i, "]: ");
    if (!Sound(agent.state)) {
      return Invalid("agents[%d]: state: is not one that a step returned", i);
    }
    if (settings.mode == Mode::kRotating && agent.priority != 0) {
      return Invalid("agents[%d]: priority: is %d, but the rotating rule has no priorities", i,
                     agent.priority);
    }
  }
  return absl::OkStatus();
}

absl::Status CheckObstacles(const Group& group) {
  Ranges ranges;
  size_t edges = group.circles.size();
  for (size_t i = 0; i < group.circles.size(); ++i) {
    ranges.CheckPoint("centre.x", "centre.y", group.circles[i].centre);
    ranges.CheckLength("radius", group.circles[i].radius);
    if (!ranges.ok()) return ranges.Error("circles[", i, "]: ");
  }
  for (size_t i = 0; i < group.polygons.size(); ++i) {
    const Polygon& polygon = group.polygons[i];
    if (polygon.size() < 2) {
      return Invalid("polygons[%d]: corners: %d are given; at least 2 must be", i, polygon.size());
    }
    for (size_t corner = 0; corner < polygon.size(); ++corner) {
      ranges.CheckPoint("x", "y", polygon[corner]);
      if (!ranges.ok()) return ranges.Error("polygons[", i, "]: corners[", corner, "]: ");
    }
    edges += polygon.size();
  }
  if (edges <= kMaxGroupEdges) return absl::OkStatus();
  return Invalid("circles and polygons have %d centres and corners, but the limit is %d", edges,
                 kMaxGroupEdges);
}

}  // namespace

absl::Status CheckSettings(const Settings& settings) {
  Ranges ranges;
  ranges.Check("time_step", settings.time_step, 1e-6, 1e6);
  ranges.Check("patience", settings.patience, 1, Settings::kMaxPatience);
  ranges.Check("angle", settings.angle, 1, 180);
  ranges.Check("max_neighbours", settings.max_neighbours, 1, kMaxNeighbours);
  ranges.Check("time_horizon", settings.time_horizon, 0, 1e4 * settings.time_step);
  ranges.CheckLength("neighbour_distance", settings.neighbour_distance);
  return ranges.ok() ? absl::OkStatus() : ranges.Error("settings: ");
}

absl::Status CheckGroup(const Group& group, const Settings& settings, const Map* map) {
  if (map == nullptr && !group.blocked.empty()) {
    return absl::InvalidArgumentError("blocked names cells, but there is no map");
  }
  for (const uint32_t door : group.closed_doors) {
    if (map != nullptr && door < map->doors().size()) continue;
    return absl::InvalidArgumentError(absl::StrCat("closed_doors has unknown door number ", door));
  }
  WAYFARER_TRY(CheckObstacles(group));
  return CheckAgents(group.agents, settings, map);
}

}  // namespace wayfarer::avoid
