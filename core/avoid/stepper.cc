#include "core/avoid/stepper.h"

#include <atomic>
#include <optional>

#include "absl/strings/str_cat.h"
#include "core/avoid/checks.h"
#include "core/avoid/group_step.h"
#include "core/status.h"

namespace wayfarer::avoid {

// One call of Step.
class Stepper::Tick {
 public:
  Tick(const World& world, const std::function<bool()>& cancelled)
      : world_(world), rule_(world.settings.angle), cancelled_(cancelled) {}

  bool stopped() const { return stopped_; }

  void Advance(Group& group, Workers& workers, GroupScratch& scratch) {
    if (group.agents.empty() || Stop()) return;
    std::optional<MapView> view;
    if (world_.map != nullptr) {
      const Map& map = world_.map->map();
      view.emplace(map, map.open(), ViewSpec{1, group.closed_doors, group.blocked});
    }
    const Walls walls(view ? &*view : nullptr, group.circles, group.polygons);
    std::optional<Router> router;
    if (view && world_.settings.routing) {
      router.emplace(*world_.map, world_.map_version, group, walls);
    }

    constexpr size_t kAgentsAtOnce = 128;
    const size_t count = group.agents.size();
    scratch.intents.resize(count);
    workers.ForEach((count + kAgentsAtOnce - 1) / kAgentsAtOnce, [&](size_t part, int) {
      std::optional<Guide> guide;
      if (router) {
        // Its memory grows with the map, so there is one for a thread, not for each stepper's
        // worker.
        thread_local PathFinder finder;
        finder.budget() = Budget(Budget::kUnlimited, [this] { return Stop(); });
        guide.emplace(*router, walls, finder);
      }
      if (part > 0 && Stop()) return;
      for (size_t i = part * kAgentsAtOnce; i < std::min(count, (part + 1) * kAgentsAtOnce); ++i) {
        if (stopped_.load(std::memory_order_relaxed)) return;
        Intent& intent = scratch.intents[i];
        intent = Aim(group.agents[i], walls, world_.settings, guide ? &*guide : nullptr);
        if (crowd()) AimAroundWalls(rule_, walls, group.agents[i], intent);
      }
    });
    if (stopped()) return;

    const auto stop = [this] { return Stop(); };
    const GroupStep step = {world_.settings, rule_, walls, absl::MakeSpan(group.agents),
                            scratch.intents, stop};
    if (crowd()) {
      MoveAsCrowd(step, scratch, workers);
    } else {
      MoveByRotating(step, scratch);
    }
  }

 private:
  bool crowd() const { return world_.settings.mode == Mode::kCrowd; }

  bool Stop() {
    if (cancelled_ && !stopped_ && cancelled_()) stopped_ = true;
    return stopped_;
  }

  const World& world_;
  const RotatingRule rule_;
  const std::function<bool()>& cancelled_;
  std::atomic<bool> stopped_ = false;
};

Stepper::Stepper() = default;
Stepper::~Stepper() = default;

absl::Status Stepper::Step(const World& world, absl::Span<Group> groups, Workers& workers,
                           const std::function<bool()>& cancelled) {
  const Map* map = world.map != nullptr ? &world.map->map() : nullptr;
  WAYFARER_TRY(CheckSettings(world.settings, map));
  for (size_t i = 0; i < groups.size(); ++i) {
    const absl::Status status = CheckGroup(groups[i], world.settings, map);
    if (!status.ok()) return Within(absl::StrCat("groups[", i, "]"), status);
  }
  scratch_.resize(std::max<size_t>(scratch_.size(), workers.count()));

  // A large group is shared among the workers; a small one goes whole to one of them.
  const auto large = [](const Group& group) { return group.agents.size() > 512; };
  Tick tick(world, cancelled);
  for (Group& group : groups) {
    if (large(group)) tick.Advance(group, workers, scratch_[0]);
  }
  workers.ForEach(groups.size(), [&](size_t i, int worker) {
    Workers alone;
    if (!large(groups[i])) tick.Advance(groups[i], alone, scratch_[worker]);
  });
  return tick.stopped() ? absl::CancelledError("the step was cancelled") : absl::OkStatus();
}

}  // namespace wayfarer::avoid
