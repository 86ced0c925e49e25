#include "server/catalog/domain_catalog.h"

#include <gmock/gmock.h>

#include "server/convert/situations.h"

namespace wayfarer::server {
namespace {

// Its source takes three bytes for each subtask.
v1::PutDomainRequest DomainOfSubtasks(const std::string& name, int count) {
  v1::PutDomainRequest request;
  request.set_name(name);
  request.mutable_domain()->add_actions()->set_name("a");
  v1::CompoundTask& task = *request.mutable_domain()->add_tasks();
  task.set_name("t");
  v1::TaskMethod& method = *task.add_methods();
  method.set_name("m");
  for (int i = 0; i < count; ++i) method.add_subtasks("a");
  return request;
}

TEST(DomainCatalog, CountsADomainByWhatItTakesOnceCompiled) {
  DomainCatalog domains({.memory_bytes = 1 << 20});
  EXPECT_TRUE(absl::IsResourceExhausted(domains.Put(DomainOfSubtasks("one", 5000)).status()));
  EXPECT_TRUE(domains.Put(DomainOfSubtasks("one", 1500)).ok());
  EXPECT_TRUE(domains.Put(DomainOfSubtasks("one", 1500)).ok());
  EXPECT_TRUE(absl::IsResourceExhausted(domains.Put(DomainOfSubtasks("two", 1500)).status()));
}

TEST(PlanRequest, HasALimitOnTheLengthOfItsGoal) {
  DomainCatalog domains({});
  const htn::World world(domains.Put(DomainOfSubtasks("d", 0)).value()->program->domain());
  Texts tasks;
  Texts goal;
  tasks.Add("t");
  goal.Add("true" + std::string(200'000, ' '));
  EXPECT_TRUE(NetworkFromProto(tasks, goal, world).ok());
  goal.Add(std::string(goal[0]));
  EXPECT_THAT(NetworkFromProto(tasks, goal, world).status().ToString(),
              testing::HasSubstr("the limit is 262144"));
}

}  // namespace
}  // namespace wayfarer::server
