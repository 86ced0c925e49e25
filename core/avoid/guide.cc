#include "core/avoid/guide.h"

namespace wayfarer::avoid {
namespace {

using Sequel = Route::Sequel;

constexpr int kStepsBetweenLooks = 4;
constexpr int kStepsBetweenRetries = 32;

void DropFirstWaypoint(Route& route) {
  std::copy(route.waypoints.begin() + 1, route.waypoints.end(), route.waypoints.begin());
  route.waypoints.back() = {};
  --route.count;
}

}  // namespace

Vec2 Guide::CentreOf(Route::Waypoint waypoint, int size) const {
  const Position centre = router_.map().transform().CentreOf({waypoint.x, waypoint.y}, size);
  return {centre.x, centre.y};
}

bool Guide::IsStale(const Agent& agent, int size) const {
  const Route& route = agent.state.route;
  if (!router_.Serves(route, agent.goal, size)) return true;
  switch (route.sequel) {
    case Sequel::kNothing:
      return !walls_.Contain(agent.goal);
    case Sequel::kNoRoute:
    case Sequel::kOverBudget:
      return route.age >= kStepsBetweenRetries;
    default:
      return agent.state.outcome == Outcome::kAtLink;
  }
}

bool Guide::MayPass(const Agent& agent, double fit, Vec2 waypoint, Vec2 next) const {
  const double cell = router_.map().transform().cell_size;
  const double distance = Length(waypoint - agent.position);
  if (distance < 1e-3 * cell) return true;

  // In a throng few can get to the waypoint itself. The way on from there is wide enough, so one
  // who is near and sees where it leads can go, and brush the corner.
  const bool jostled = agent.state.frustration > 0.15F;
  if (jostled && distance < cell + agent.radius &&
      !walls_.Block({agent.position, next}, fit / 16)) {
    return true;
  }
  // A short cut could lead over dearer ground than the path does.
  if (!router_.map().terrain().uniform() && distance > cell / 2 + (jostled ? 4 * fit : 0)) {
    return false;
  }
  const bool near = distance < 2 * cell + agent.radius;
  return (near || agent.state.route.age % kStepsBetweenLooks == 0) &&
         !walls_.Block({agent.position, next}, fit);
}

Guide::Heading Guide::Next(Agent& agent, double fit, bool afresh) {
  Route& route = agent.state.route;
  const int size = SizeFor(agent.radius, router_.map());
  ++route.age;
  if (afresh || IsStale(agent, size)) {
    route = router_.Plan(agent.position, agent.goal, size, finder_);
  }

  for (; route.count > 0; DropFirstWaypoint(route)) {
    // Going on from the last waypoint, not from the agent, keeps it to the path that it chose.
    if (route.count == 1 && route.sequel == Sequel::kMore) {
      route = router_.Plan(CentreOf(route.waypoints[0], size), agent.goal, size, finder_);
      if (route.count == 0) break;
    }
    const Vec2 waypoint = CentreOf(route.waypoints[0], size);
    if (route.count == 1 && route.sequel == Sequel::kNothing) {
      return {.target = waypoint, .last_leg = true};
    }
    if (route.count == 1 && route.sequel == Sequel::kLink) {
      const double half_cell = router_.map().transform().cell_size / 2;
      if (Length(waypoint - agent.position) >= half_cell) return {.target = waypoint};
      agent.link_exit = CentreOf(route.waypoints[1], size);
      return {.outcome = Outcome::kAtLink};
    }
    const Vec2 next = route.count > 1 ? CentreOf(route.waypoints[1], size) : agent.goal;
    if (!MayPass(agent, fit, waypoint, next)) return {.target = waypoint};
  }
  if (route.sequel == Sequel::kOverBudget) return {.outcome = Outcome::kOverBudget};
  if (route.sequel != Sequel::kGoal) return {.outcome = Outcome::kNoRoute};
  return {.target = agent.goal, .last_leg = true};
}

bool Guide::Lost(const Agent& agent, Vec2 target) const {
  // Among obstacles a search is dear, and the last one may have found no way around them.
  const int rest = walls_.obstacles().empty() ? 1 : kStepsBetweenRetries / 2;
  const State& state = agent.state;
  if (state.route.age < rest) return false;
  return state.outcome == Outcome::kDeadEnd ||
         (state.stalled > 0 && state.route.age >= 2 * kStepsBetweenLooks) ||
         walls_.Block({agent.position, target}, 1e-3 * router_.map().transform().cell_size);
}

}  // namespace wayfarer::avoid
