#include "core/avoid/stepper.h"

#include <atomic>
#include <optional>

#include "absl/strings/str_cat.h"
#include "core/avoid/checks.h"
#include "core/avoid/group_step.h"

namespace wayfarer::avoid {

struct Stepper::Scratch {
  PathFinder finder;
  GroupScratch group;
};

// One call of Step.
class Stepper::Tick {
 public:
  Tick(const World& world, const std::function<bool()>& cancelled)
      : world_(world), rule_(world.settings.angle), cancelled_(cancelled) {}

  bool stopped() const { return stopped_; }

  // `scratch` has one for each of `workers`.
  void Advance(Group& group, Workers& workers, absl::Span<const std::unique_ptr<Scratch>> scratch) {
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
    GroupScratch& shared = scratch[0]->group;
    const size_t count = group.agents.size();
    shared.intents.resize(count);
    workers.ForEach((count + kAgentsAtOnce - 1) / kAgentsAtOnce, [&](size_t part, int worker) {
      std::optional<Guide> guide;
      if (router) {
        PathFinder& finder = scratch[worker]->finder;
        finder.budget() = Budget(Budget::kUnlimited, [this] { return Stop(); });
        guide.emplace(*router, walls, finder);
      }
      if (part > 0 && Stop()) return;
      for (size_t i = part * kAgentsAtOnce; i < std::min(count, (part + 1) * kAgentsAtOnce); ++i) {
        if (stopped_.load(std::memory_order_relaxed)) return;
        Intent& intent = shared.intents[i];
        intent = Aim(group.agents[i], walls, world_.settings, guide ? &*guide : nullptr);
        if (crowd()) AimAroundWalls(rule_, walls, group.agents[i], intent);
      }
    });
    if (stopped()) return;

    const auto stop = [this] { return Stop(); };
    const GroupStep step = {world_.settings, rule_, walls, absl::MakeSpan(group.agents),
                            shared.intents,  stop};
    if (crowd()) {
      MoveAsCrowd(step, shared, workers);
    } else {
      MoveByRotating(step, shared);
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
  if (absl::Status status = CheckSettings(world.settings, map); !status.ok()) return status;
  for (size_t i = 0; i < groups.size(); ++i) {
    const absl::Status status = CheckGroup(groups[i], world.settings, map);
    if (!status.ok()) return {status.code(), absl::StrCat("groups[", i, "].", status.message())};
  }
  while (std::ssize(scratch_) < workers.count()) scratch_.push_back(std::make_unique<Scratch>());

  // A large group is shared among the workers; a small one goes whole to one of them.
  const auto large = [](const Group& group) { return group.agents.size() > 512; };
  Tick tick(world, cancelled);
  for (Group& group : groups) {
    if (large(group)) tick.Advance(group, workers, scratch_);
  }
  workers.ForEach(groups.size(), [&](size_t i, int worker) {
    Workers alone;
    if (!large(groups[i])) tick.Advance(groups[i], alone, {&scratch_[worker], 1});
  });
  return tick.stopped() ? absl::CancelledError("the step was cancelled") : absl::OkStatus();
}

}  // namespace wayfarer::avoid
