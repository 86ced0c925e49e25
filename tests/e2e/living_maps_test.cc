#include <gmock/gmock.h>

#include "clients/cpp/batches.h"
#include "server/convert/common.h"
#include "server/convert/maps.h"
#include "tests/harness/paths.h"
#include "tests/harness/running_server.h"
#include "tests/support/living_map.h"

namespace wayfarer::test {
namespace {

v1::MapEdit EditMessageOf(const MapEdit& edit) {
  v1::MapEdit message;
  if (edit.kind == MapEdit::Kind::kSetCost) message.mutable_set_cost()->set_cost(edit.cost);
  server::RectToProto(edit.rect, edit.kind == MapEdit::Kind::kBlock ? *message.mutable_block()
                                 : edit.kind == MapEdit::Kind::kOpen
                                     ? *message.mutable_open()
                                     : *message.mutable_set_cost()->mutable_rect());
  return message;
}

void CheckView(const client::Client& client, LivingMap& living, int64_t version) {
  const ViewSpec spec = living.NextView();
  v1::BatchFindPathsRequest request;
  request.set_map("m");
  v1::QueryGroup& group = *request.add_groups();
  v1::View& view = *group.mutable_view();
  view.set_agent_size(spec.agent_size);
  for (const uint32_t door : spec.closed_doors) {
    view.add_closed_doors(living.spec().doors[door].name);
  }
  for (const Rect& rect : spec.blocked) server::RectToProto(rect, *view.add_blocked());
  const Cell start = living.AnyCell();
  std::array<Cell, 20> goals;
  for (Cell& goal : goals) AddQuery(start, goal = living.AnyCell(), group);

  const v1::BatchFindPathsResponse reply = client.Call(request).value();
  EXPECT_EQ(reply.map_version(), version);
  const std::vector<v1::Path> paths = client::Unpack(reply);
  const std::vector<double> costs = living.model().CostsFrom(start);
  for (size_t i = 0; i < goals.size(); ++i) {
    ASSERT_EQ(Fault(living.model(), paths.at(i), start, goals[i],
                    costs[living.model().PlaceOf(goals[i])]),
              "");
  }
}

// Nothing waits for an index, so queries meet maps at every stage of their builds.
TEST(LivingMaps, AgreeWithDijkstraBetweenEdits) {
  const RunningServer server;
  for (int seed = 0; seed < 100 && !HasFailure(); ++seed) {
    SCOPED_TRACE(testing::Message() << "seed " << seed);
    Dice dice(seed);
    LivingMap living(dice, seed % 2 == 0);
    v1::PutMapRequest put;
    put.set_name("m");
    *put.mutable_map() = server::MapToProto(Map::Create(living.spec()).value());
    int64_t version = server.client().Call(put).value().info().version();
    for (int round = 0; round < 3; ++round) {
      for (int views = 0; views < 4; ++views) CheckView(server.client(), living, version);
      v1::EditMapRequest edit;
      edit.set_name("m");
      edit.set_expected_version(version);
      *edit.add_edits() = EditMessageOf(living.NextEdit());
      version = server.client().Call(edit).value().info().version();
    }
  }
}

}  // namespace
}  // namespace wayfarer::test
