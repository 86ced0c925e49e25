#include "core/avoid/group_step.h"
#include "core/avoid/progress.h"
#include "core/avoid/right_of_way.h"

namespace wayfarer::avoid {
namespace {

constexpr float Narrow(double value) { return static_cast<float>(value); }

// In steps.
double Horizon(const Agent& agent, const Intent& intent, const Settings& settings) {
  if (settings.time_horizon > 0) return std::max(settings.time_horizon / settings.time_step, 1.0);
  constexpr double kRadiiAhead = 7;
  constexpr double kFewestSteps = 3;
  constexpr double kMostSteps = 1000;
  if (kRadiiAhead * agent.radius >= kMostSteps * intent.stride) return kMostSteps;
  return std::max(kRadiiAhead * agent.radius / intent.stride, kFewestSteps);
}

Presence PresenceOf(const Agent& agent, const Intent& intent, const Settings& settings) {
  const double sight = settings.neighbour_distance > 0
                           ? settings.neighbour_distance
                           : agent.radius + 2 * Horizon(agent, intent, settings) * intent.stride;
  // However short its sight, it sees those that it could touch in this step or rest against.
  return {Narrow(agent.radius), Narrow(std::max(sight, 3 * agent.radius + 2 * intent.stride)),
          agent.layers, intent.outcome == Outcome::kEscaping ? 0 : agent.avoids()};
}

float Urge(const Agent& agent, const Intent& intent) {
  if (intent.outcome != Outcome::kMoving) return 0;
  const double way = SquaredLength(Destination(agent, intent) - intent.start);
  const double ample = 16 * agent.radius * agent.radius;
  return way >= ample ? 1 : Narrow(std::sqrt(way / ample));
}

// It takes about a radius of travel to change course.
float Inertia(const Agent& agent, const Intent& intent) {
  return intent.stride >= agent.radius ? 0 : 1 - Narrow(intent.stride / agent.radius);
}

Vec2 Wish(const Agent& agent, const Intent& intent, float urge, const GroupStep& group) {
  const State& state = agent.state;
  if (state.backing != 0 && intent.outcome == Outcome::kMoving && agent.avoids() != 0) {
    const Cell way = kSteps[state.backing - 1];
    return Vec2{1.0 * way.x, 1.0 * way.y} * (std::min(intent.stride, agent.radius / 3) / 2);
  }
  if (state.borrowed != 0 && agent.avoids() != 0) {
    return Clamped(Vec2{state.shove_x, state.shove_y} * group.settings.time_step, intent.stride);
  }
  double tangent = Bearing(state, intent, group.settings.time_step) * urge;
  if (std::abs(tangent) < 0.01 || intent.walled) return intent.step;
  // A long step that is turned as much would lose enough way to keep the agent circling.
  if (2 * intent.stride > agent.radius) tangent *= agent.radius / (2 * intent.stride);
  const Vec2 turned = Rotated(intent.step, Vec2{1, tangent} * (1 / Length({1, tangent})));
  const Segment ahead = {intent.start, intent.start + turned * (3 / intent.pace)};
  return group.walls.Block(ahead, intent.fit) ? intent.step : turned;
}

void DescribeBlock(const GroupStep& group, size_t block, GroupScratch& scratch) {
  const NeighbourIndex::Block& place = scratch.index.blocks()[block];
  const auto members = scratch.index.agents().subspan(block * kBlockSize, kBlockSize);
  BlockWishes& wishes = scratch.wishes[block];
  Body* bodies = &scratch.bodies[block * kBlockSize];
  for (size_t lane = 0; lane < kBlockSize; ++lane) {
    // A lane with no agent repeats another's, and has no neighbours.
    const uint32_t number = members[std::min(lane, members.size() - 1)];
    const Agent& agent = group.agents[number];
    const Intent& intent = group.intents[number];
    const Vec2 velocity = Clamped(agent.state.velocity() * group.settings.time_step, intent.stride);
    const float urge = Urge(agent, intent);
    const Vec2 wish = Wish(agent, intent, urge, group);
    bodies[lane] = {place.x[lane],      place.y[lane], place.radius[lane], Narrow(velocity.x),
                    Narrow(velocity.y), urge,          StandingOf(agent),  place.avoids[lane]};
    wishes.x[lane] = Narrow(wish.x);
    wishes.y[lane] = Narrow(wish.y);
    wishes.stride[lane] = Narrow(intent.stride);
    wishes.pace[lane] = intent.pace;
    wishes.inertia[lane] = urge * Inertia(agent, intent);
    wishes.horizon[lane] = Narrow(Horizon(agent, intent, group.settings));
  }
}

// The step that avoidance chose for a lane, cut to the room that neighbours and walls leave.
Vec2 SafeStep(const Intent& intent, const Walls& walls, const BlockSteps& steps, int lane,
              int neighbours) {
  const Vec2 chosen = {steps.x[lane], steps.y[lane]};
  const bool cramped = steps.excess[lane] > 0;
  const auto clear = [&](Vec2 step) {
    return walls.empty() || !walls.Block({intent.start, intent.start + step}, intent.fit);
  };
  if (!cramped) {
    // What differs from the intent by the rounding to floats only is the intent.
    const bool same = SquaredLength(chosen - intent.step) <= 1e-12 * SquaredLength(intent.step);
    if (same || neighbours == 0) return intent.step;
    if (clear(chosen)) return chosen;
  }
  HalfPlanes limits;
  const double length = Length(chosen);
  for (int k = 0; k < neighbours; ++k) {
    if (steps.room[k][lane] >= length) continue;
    limits.Add({steps.toward_x[k][lane], steps.toward_y[k][lane]}, steps.room[k][lane]);
  }
  if (cramped) {
    const Vec2 step = limits.Nearest(chosen);
    if (clear(step)) return step;
  }
  return walls.Slide({intent.start, intent.fit}, chosen, limits);
}

void MoveBlock(const GroupStep& group, const NeighbourIndex& index, const Crowd& crowd,
               size_t block) {
  Neighbourhood neighbours;
  BlockSteps steps;
  index.Find(block, crowd.max_neighbours, neighbours);
  AvoidNeighbours(crowd, block, neighbours, steps);

  constexpr float kParkedUrge = 0.3F;
  const double per_time = 1 / group.settings.time_step;
  const auto members = index.agents().subspan(block * kBlockSize, kBlockSize);
  for (int lane = 0; lane < std::ssize(members); ++lane) {
    Agent& agent = group.agents[members[lane]];
    const Intent& intent = group.intents[members[lane]];
    const Vec2 step = SafeStep(intent, group.walls, steps, lane, neighbours.count[lane]);
    const double slight = 1e-4 * SquaredLength(intent.step);
    const bool hindered = steps.swerve[lane] + steps.excess[lane] > 0.01 * intent.stride;
    agent.state.blocker = hindered && !intent.walled ? Blocker::kAgent : agent.state.blocker;
    Outcome outcome = SquaredLength(step) < slight ? Outcome::kBlockedByAgent : Outcome::kMoving;
    if (group.Settles(members[lane], index, neighbours, lane)) outcome = Outcome::kCrowded;
    Take(step, outcome, intent, group.walls, group.settings, agent);
    ReviseStanding({.bowed_to = steps.bowed_to[lane],
                    .velocity = Vec2{steps.x[lane], steps.y[lane]} * per_time,
                    .buried = steps.buried[lane] != 0,
                    .beside_parked = crowd.bodies[neighbours.slot[0][lane]].urge < kParkedUrge},
                   intent, members[lane], agent);
  }
}

}  // namespace

void AimAroundWalls(const RotatingRule& rule, const Walls& walls, Agent& agent, Intent& intent) {
  State& state = agent.state;
  state.blocker = intent.walled ? Blocker::kWall : Blocker::kNone;
  if (!intent.walled) {
    state.side = Side::kNone;
    return;
  }
  // One with a route only brushes a corner. A long step that is turned aside would throw it off the
  // route, to come back and brush the corner again.
  if (state.route.sequel != Route::Sequel::kUnplanned) {
    intent.step = Clamped(intent.step, std::max(2 * intent.fit, intent.stride / 16));
  }
  if (state.side == Side::kNone) {
    HalfPlanes limits;
    const Vec2 slid = walls.Slide({intent.start, intent.fit}, intent.step, limits);
    if (Dot(slid, intent.step) > 0.25 * SquaredLength(intent.step)) {
      intent.step = slid;
      return;
    }
  }
  RotatingRule::Choice choice = rule.Choose(agent, intent, walls, {});
  if (choice.outcome == Outcome::kDeadEnd) {
    // Unlike the rule alone, it may try a short step, and to either side.
    state.side = Side::kNone;
    intent.step = Clamped(intent.step, std::max(intent.fit / 4, intent.stride / 16));
    choice = rule.Choose(agent, intent, walls, {});
  }
  intent.step = choice.step;
  intent.outcome = choice.outcome;
  state.side = choice.side;
}

void MoveAsCrowd(const GroupStep& group, GroupScratch& scratch, Workers& workers) {
  const size_t count = group.agents.size();
  if (count == 1) {
    const Intent& intent = group.intents[0];
    return Take(intent.step, Outcome::kMoving, intent, group.walls, group.settings,
                group.agents[0]);
  }
  scratch.centres.resize(count);
  scratch.presences.resize(count);
  for (size_t i = 0; i < count; ++i) {
    scratch.centres[i] = group.intents[i].start;
    scratch.presences[i] = PresenceOf(group.agents[i], group.intents[i], group.settings);
  }
  scratch.index.Build(scratch.centres, scratch.presences);

  const size_t blocks = scratch.index.blocks().size();
  const auto for_each_block = [&](const auto& visit) {
    constexpr size_t kBlocksAtOnce = 32;
    group.InRuns(workers, blocks, kBlocksAtOnce, [&](size_t begin, size_t end) {
      for (size_t block = begin; block < end; ++block) visit(block);
    });
  };
  scratch.bodies.resize(blocks * kBlockSize);
  scratch.wishes.resize(blocks);
  for_each_block([&](size_t block) { DescribeBlock(group, block, scratch); });
  if (group.meter.was_cancelled()) return;
  const Crowd crowd = {scratch.index.blocks(), scratch.bodies, scratch.wishes,
                       group.settings.max_neighbours};
  for_each_block([&](size_t block) { MoveBlock(group, scratch.index, crowd, block); });
}

}  // namespace wayfarer::avoid
