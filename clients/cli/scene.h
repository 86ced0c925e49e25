// Running agents tick after tick on a server, as a game would.
#pragma once

#include <string>
#include <vector>

#include "clients/cli/session.h"
#include "clients/picture/trails.h"

namespace wayfarer::cli {

struct AgentRun {
  v1::StepOutcome outcome = v1::STEP_OUTCOME_UNSPECIFIED;
  int last_move = 0;  // The tick, counted from 1.
  double travelled = 0;
  picture::Trail trail;  // Only its end, unless its group is traced.
};

struct SceneRun {
  int ticks = 0;
  std::vector<std::vector<AgentRun>> groups;
};

// Steps until all agents are still and have nowhere to go, or for `most_ticks`. Agents take the
// links that they come to. The trails of group `traced` are kept, if there is one of that number.
absl::StatusOr<SceneRun> RunScene(Session& session, v1::StepAgentsRequest scene, int most_ticks,
                                  int traced);

// What one group of a scene walks among, with no trails yet.
absl::StatusOr<picture::TrailScene> FetchScenery(Session& session,
                                                 const v1::StepAgentsRequest& scene, int group);

}  // namespace wayfarer::cli
