#include "server/convert/situations.h"

#include "server/convert/common.h"

namespace wayfarer::server {
namespace {

absl::Status ReadGoal(const Texts& goal, const htn::World& world, htn::Method& network) {
  constexpr size_t kMostBytes = 256 << 10;  // A formula takes a hundred times its text.
  size_t bytes = 0;
  for (const std::string& text : goal) bytes += text.size();
  if (bytes > kMostBytes) return Invalid("goal: has %d bytes; the limit is %d", bytes, kMostBytes);
  return ReadEach("goal", goal, [&](const std::string& text) {
    WAYFARER_ASSIGN(network.goal.emplace_back(), htn::ReadGoal(world, text));
    return absl::OkStatus();
  });
}

absl::Status AddAction(std::string_view name, std::span<const std::string_view> arguments,
                       const htn::World& world, htn::Method& network) {
  WAYFARER_ASSIGN(network.subtasks.emplace_back(), htn::ReadGroundTask(world, name, arguments));
  if (world.domain().tasks[network.subtasks.back().task].primitive) return absl::OkStatus();
  return Invalid("%s is a compound task, not an action", Quoted(std::string(name)));
}

// Takes the first action off `packed`, and gives its name and then its arguments.
absl::Status TakeAction(std::span<const uint32_t>& packed, const Texts& words,
                        std::vector<std::string_view>& call) {
  if (packed.size() < 2 || packed[1] > packed.size() - 2) {
    return Invalid(
        "the list ends within this action, which needs a name, a count and that many arguments");
  }
  WAYFARER_TRY(CheckCount("arguments", packed[1], 0, htn::kMaxArity));
  const size_t length = 2 + packed[1];
  call.clear();
  for (size_t i = 0; i < length; i += i == 0 ? 2 : 1) {
    if (packed[i] >= static_cast<size_t>(words.size())) {
      return Invalid("%d is no index in `words`, which has %d", packed[i], words.size());
    }
    call.emplace_back(words[packed[i]]);
  }
  packed = packed.subspan(length);
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<PlanSettings> PlanSettingsFromProto(const v1::PlanOptions& options, bool for_hddl) {
  constexpr int64_t kUnlimitedSteps = INT64_MAX / 2;
  constexpr size_t kAttemptsExplained = 1000;
  WAYFARER_TRY(CheckEnum("options.strategy", options.strategy(), v1::PlanStrategy_descriptor()));
  if (options.has_max_steps() && options.max_steps() < 1) {
    return Invalid("options.max_steps: %d is less than 1", options.max_steps());
  }
  if (options.has_max_depth() && options.max_depth() < 1) {
    return Invalid("options.max_depth: %d is less than 1", options.max_depth());
  }
  const double seconds = options.time_limit_seconds();
  if (options.has_time_limit_seconds() && !(seconds > 0 && seconds <= kMostPlanSeconds)) {
    return Invalid("options.time_limit_seconds: %g is not above 0 and at most %g", seconds,
                   kMostPlanSeconds);
  }

  PlanSettings settings{.with_tree = options.with_tree(),
                        .with_final_state = options.with_final_state()};
  htn::Budget& budget = settings.options.budget;
  if (options.has_time_limit_seconds()) settings.seconds = seconds;
  if (options.has_time_limit_seconds() || for_hddl) budget.steps = kUnlimitedSteps;
  if (options.has_max_steps()) budget.steps = std::min(options.max_steps(), kUnlimitedSteps);
  if (options.has_max_depth()) budget.depth = options.max_depth();
  if (options.explain()) settings.options.attempts_to_explain = kAttemptsExplained;
  if (options.strategy() == v1::PLAN_STRATEGY_CHEAPEST) {
    settings.options.strategy = htn::Strategy::kCheapest;
  } else if (options.strategy() == v1::PLAN_STRATEGY_ANY ||
             (options.strategy() == v1::PLAN_STRATEGY_UNSPECIFIED && for_hddl)) {
    settings.options.strategy = htn::Strategy::kAny;
  }
  return settings;
}

absl::Status ApplyWorld(const v1::World& world, htn::WorldEditor& editor) {
  WAYFARER_TRY(ReadEach("world.objects", world.objects(), [&](const v1::WorldObject& object) {
    WAYFARER_ASSIGN(const htn::ObjectId id, editor.DeclareObject(object.name(), object.type()));
    for (const auto& entry : object.properties()) {
      WAYFARER_TRY(editor.SetProperty(id, entry.first, entry.second));
    }
    return absl::OkStatus();
  }));
  WAYFARER_TRY(ReadEach("world.removed_relations", world.removed_relations(),
                        [&](const std::string& fact) { return editor.SetRelation(fact, false); }));
  WAYFARER_TRY(ReadEach("world.relations", world.relations(),
                        [&](const std::string& fact) { return editor.SetRelation(fact, true); }));
  return ReadEach("world.values", world.values(), [&](const v1::PropertyValue& property) {
    return editor.SetValue(property.name(), property.value());
  });
}

absl::StatusOr<htn::Method> NetworkFromProto(const Texts& tasks, const Texts& goal,
                                             const htn::World& world) {
  if (tasks.empty()) return Invalid("tasks: say what to plan, as in \"Patrol(guard)\"");
  WAYFARER_TRY(CheckCount("tasks", tasks.size(), 1, htn::kMaxNetworkTasks));
  htn::Method network;
  WAYFARER_TRY(ReadEach("tasks", tasks, [&](const std::string& text) {
    WAYFARER_ASSIGN(network.subtasks.emplace_back(), htn::ReadGroundTask(world, text));
    return absl::OkStatus();
  }));
  WAYFARER_TRY(ReadGoal(goal, world, network));
  return network;
}

absl::StatusOr<htn::Method> NetworkFromProto(const Actions& actions, const Texts& goal,
                                             const htn::World& world) {
  WAYFARER_TRY(CheckCount("actions", actions.size(), 0, htn::kMaxNetworkTasks));
  htn::Method network;
  network.subtasks.reserve(actions.size());
  std::vector<std::string_view> arguments;
  WAYFARER_TRY(ReadEach("actions", actions, [&](const v1::Action& action) {
    arguments.assign(action.arguments().begin(), action.arguments().end());
    return AddAction(action.name(), arguments, world, network);
  }));
  WAYFARER_TRY(ReadGoal(goal, world, network));
  return network;
}

absl::StatusOr<htn::Method> NetworkFromProto(const v1::AgentActions& agent, const Texts& words,
                                             const htn::World& world) {
  std::span<const uint32_t> rest(agent.packed_actions().data(), agent.packed_actions_size());
  if (!rest.empty() && !agent.actions().empty()) {
    return Invalid("packed_actions: give these or `actions`, not both");
  }
  WAYFARER_ASSIGN(htn::Method network, NetworkFromProto(agent.actions(), agent.goal(), world));
  for (std::vector<std::string_view> call; !rest.empty();) {
    WAYFARER_TRY(
        CheckCount("packed_actions", network.subtasks.size() + 1, 0, htn::kMaxNetworkTasks));
    const size_t place = agent.packed_actions_size() - rest.size();
    absl::Status status = TakeAction(rest, words, call);
    if (status.ok()) status = AddAction(call[0], std::span(call).subspan(1), world, network);
    if (!status.ok()) return Within(absl::StrFormat("packed_actions[%d]", place), status);
  }
  return network;
}

absl::Status CheckWords(const Texts& words) {
  constexpr size_t kMostBytes = 256;  // A word is read again wherever it is used.
  return ReadEach("words", words, [&](const std::string& word) {
    if (word.size() <= kMostBytes) return absl::OkStatus();
    return Invalid("has %d bytes; the limit is %d", word.size(), kMostBytes);
  });
}

}  // namespace wayfarer::server
