#include "clients/cpp/steps.h"

namespace wayfarer::client {

void CarryOver(v1::StepAgentsResponse& response, v1::StepAgentsRequest& request) {
  for (int g = 0; g < response.groups_size(); ++g) {
    for (int i = 0; i < response.groups(g).agents_size(); ++i) {
      v1::AgentStep& step = *response.mutable_groups(g)->mutable_agents(i);
      v1::Agent& agent = *request.mutable_groups(g)->mutable_agents(i);
      agent.mutable_position()->Swap(step.mutable_position());
      agent.mutable_state()->swap(*step.mutable_state());
    }
  }
}

void CarryOver(v1::BatchStepAgentsResponse& response, v1::BatchStepAgentsRequest& request) {
  for (int g = 0; g < response.groups_size(); ++g) {
    v1::PackedGroupStep& step = *response.mutable_groups(g);
    request.mutable_groups(g)->mutable_positions()->Swap(step.mutable_positions());
    request.mutable_groups(g)->mutable_states()->swap(*step.mutable_states());
  }
}

}  // namespace wayfarer::client
