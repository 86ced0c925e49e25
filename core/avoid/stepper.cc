#include "core/avoid/stepper.h"

#include <optional>

#include "absl/strings/str_cat.h"
#include "core/avoid/checks.h"
#include "core/avoid/group_step.h"
#include "core/status.h"

namespace wayfarer::avoid {
namespace {

// Works out the intents of the agents from `begin` to `end`. `router` may be null.
void AimEach(const GroupStep& group, Router* router, size_t begin, size_t end) {
  std::optional<Guide> guide;
  if (router != nullptr) {
    // Its memory grows with the map, so there is one for a thread, not for each stepper's worker.
    thread_local PathFinder finder;
    guide.emplace(*router, group.walls, finder);
  }
  for (size_t i = begin; i < end && !group.meter.was_cancelled(); ++i) {
    Agent& agent = group.agents[i];
    Intent& intent = group.intents[i];
    if (router != nullptr) router->Prefetch(group.agents.subspan(i + 1, end - i - 1));
    intent = Aim(agent, group.walls, group.settings, guide ? &*guide : nullptr);
    if (group.settings.mode == Mode::kCrowd) AimAroundWalls(group.rule, group.walls, agent, intent);
  }
}

void Advance(const World& world, const RotatingRule& rule, Group& group, Meter& meter,
             Workers& workers, GroupScratch& scratch) {
  const size_t count = group.agents.size();
  if (count == 0 || meter.Cancelled()) return;
  std::optional<MapView> view;
  if (world.map != nullptr) {
    const Map& map = world.map->map();
    view.emplace(map, map.open(), ViewSpec{1, group.closed_doors, group.blocked});
  }
  const Walls walls(view ? &*view : nullptr, group.circles, group.polygons);
  std::optional<Router> router;
  if (view && world.settings.routing) {
    router.emplace(*world.map, world.map_version, group, walls, meter);
  }
  scratch.intents.resize(count);
  const GroupStep step = {
      world.settings, rule, walls, absl::MakeSpan(group.agents), absl::MakeSpan(scratch.intents),
      meter};

  constexpr size_t kAgentsAtOnce = 128;
  step.InRuns(workers, count, kAgentsAtOnce, [&](size_t begin, size_t end) {
    AimEach(step, router ? &*router : nullptr, begin, end);
  });
  if (meter.was_cancelled()) return;
  if (world.settings.mode == Mode::kCrowd) {
    MoveAsCrowd(step, scratch, workers);
  } else {
    MoveByRotating(step, scratch);
  }
}

}  // namespace

Stepper::Stepper() = default;
Stepper::~Stepper() = default;

absl::Status Stepper::Step(const World& world, absl::Span<Group> groups, Workers& workers,
                           const Limits& limits) {
  const Map* map = world.map != nullptr ? &world.map->map() : nullptr;
  WAYFARER_TRY(CheckSettings(world.settings));
  for (size_t i = 0; i < groups.size(); ++i) {
    const absl::Status status = CheckGroup(groups[i], world.settings, map);
    if (!status.ok()) return Within(absl::StrCat("groups[", i, "]"), status);
  }
  scratch_.resize(std::max<size_t>(scratch_.size(), workers.count()));

  // A large group is shared among the workers; a small one goes whole to one of them.
  const auto large = [](const Group& group) { return group.agents.size() > 512; };
  const RotatingRule rule(world.settings.angle);
  Meter meter(limits);
  for (Group& group : groups) {
    if (large(group)) Advance(world, rule, group, meter, workers, scratch_[0]);
  }
  workers.ForEach(groups.size(), [&](size_t i, int worker) {
    Workers alone;
    if (!large(groups[i])) Advance(world, rule, groups[i], meter, alone, scratch_[worker]);
  });
  return meter.was_cancelled() ? absl::CancelledError("the step was cancelled") : absl::OkStatus();
}

}  // namespace wayfarer::avoid
