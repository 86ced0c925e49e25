#include "clients/cli/scene.h"

#include "clients/cli/drawing.h"
#include "clients/cpp/steps.h"

namespace wayfarer::cli {
namespace {

using avoid::Vec2;

Vec2 PlaceOf(const v1::Point& point) { return {point.x(), point.y()}; }

// Returns whether the agent is done.
bool RecordStep(v1::AgentStep& step, int tick, bool traced, AgentRun& run) {
  std::vector<Vec2>& points = run.trail.points;
  const auto go = [&](Vec2 place) {
    if (!traced) points.clear();
    points.push_back(place);
    run.last_move = tick;
  };
  run.outcome = step.outcome();
  if (const Vec2 place = PlaceOf(step.position()); place != points.back()) {
    run.travelled += Length(place - points.back());
    go(place);
  }
  if (run.outcome == v1::STEP_OUTCOME_AT_LINK) {
    *step.mutable_position() = step.link_exit();
    go(PlaceOf(step.link_exit()));
  }
  return run.last_move != tick &&
         (run.outcome == v1::STEP_OUTCOME_ARRIVED || run.outcome == v1::STEP_OUTCOME_CROWDED ||
          run.outcome == v1::STEP_OUTCOME_NO_ROUTE || run.outcome == v1::STEP_OUTCOME_DEAD_END);
}

}  // namespace

absl::StatusOr<SceneRun> RunScene(Session& session, v1::StepAgentsRequest scene, int most_ticks,
                                  int traced) {
  SceneRun run;
  for (const v1::AgentGroup& group : scene.groups()) {
    std::vector<AgentRun>& agents = run.groups.emplace_back();
    for (const v1::Agent& agent : group.agents()) {
      agents.push_back(
          {.trail = {{PlaceOf(agent.position())}, PlaceOf(agent.goal()), agent.radius()}});
    }
  }
  for (bool done = false; !done && run.ticks < most_ticks;) {
    WAYFARER_ASSIGN(v1::StepAgentsResponse response, session.client().Call(scene));
    ++run.ticks;
    done = true;
    for (int g = 0; g < response.groups_size(); ++g) {
      for (int i = 0; i < response.groups(g).agents_size(); ++i) {
        v1::AgentStep& step = *response.mutable_groups(g)->mutable_agents(i);
        done &= RecordStep(step, run.ticks, g == traced, run.groups[g][i]);
      }
    }
    client::CarryOver(response, scene);
  }
  return run;
}

absl::StatusOr<picture::TrailScene> FetchScenery(Session& session,
                                                 const v1::StepAgentsRequest& scene, int group) {
  const v1::AgentGroup& own = scene.groups(group);
  picture::TrailScene scenery;
  for (const v1::Circle& circle : own.circles()) {
    scenery.circles.push_back({PlaceOf(circle.centre()), circle.radius()});
  }
  for (const v1::Polygon& polygon : own.polygons()) {
    avoid::Polygon& corners = scenery.polygons.emplace_back();
    for (const v1::Point& corner : polygon.corners()) corners.push_back(PlaceOf(corner));
  }
  if (scene.map().empty()) return scenery;

  WAYFARER_ASSIGN(const Drawing drawing, Drawing::Fetch(session, scene.map()));
  const v1::Map& map = drawing.map();
  scenery.open = drawing.open();
  scenery.transform = {{map.origin().x(), map.origin().y()},
                       map.has_cell_size() ? map.cell_size() : 1};
  scenery.closed = drawing.ClosedBy(own.view());
  return scenery;
}

}  // namespace wayfarer::cli
