#pragma once

#include <array>
#include <cstdint>

#include "core/avoid/vec2.h"

namespace wayfarer::avoid {

// As seen on a map, where y grows downward: a turn to the right takes +x toward +y.
enum class Side : uint8_t { kNone, kLeft, kRight };

// What an agent's step came to.
enum class Outcome : uint8_t {
  kNone,  // It has not taken one.
  kMoving,
  kArrived,
  kCrowded,         // Others have taken its goal, and it rests as near as it can.
  kBlockedByAgent,  // It stays, and would not have to but for other agents.
  kDeadEnd,         // It stays, since walls block every heading that it may try.
  kNoProgress,      // It moves, but has come no nearer for a while.
  kNoRoute,         // The map has no way to its goal for an agent of its width.
  kEscaping,        // It was in a wall, and is on its way out.
  kAtLink,          // Its route goes on through a link, which is for the game to take.
  kOverBudget,      // It stays, since the search for its route met one of the step's Limits.
};

// What kept an agent from the straight step toward its goal or waypoint.
enum class Blocker : uint8_t { kNone, kWall, kAgent };

// The next part of an agent's path, and what it was found for.
struct Route {
  static constexpr int kCapacity = 12;

  struct Waypoint {
    uint16_t x = 0;
    uint16_t y = 0;
    friend bool operator==(Waypoint, Waypoint) = default;
  };

  // What follows the last waypoint.
  enum class Sequel : uint8_t {
    kUnplanned,
    kMore,
    kGoal,
    kNothing,  // The goal is in a wall, and the last waypoint is the nearest place to stand.
    kLink,
    kNoRoute,  // These two have no waypoints.
    kOverBudget,
  };

  uint64_t map_version = 0;
  uint32_t purpose = 0;  // A hash of the closed cells, the agent's size and the goal's cell.
  std::array<Waypoint, kCapacity> waypoints;  // Before a link, its exit follows the last one.
  uint8_t count = 0;
  Sequel sequel = Sequel::kUnplanned;
  uint16_t age = 0;  // In steps; wraps around.
};

// What a step says about an agent, and all that the agent must remember for the next. A new agent
// has the default.
struct State {
  Route route;
  float velocity_x = 0;
  float velocity_y = 0;
  float goal_x = 0;  // The goal toward which progress is being measured.
  float goal_y = 0;
  float lag = 0;          // How far it has fallen back since it last made progress.
  float frustration = 0;  // From 0 to 1: how much of its speed has been lost of late.
  // One who is shoved passes the shove on, with the standing that it borrows: see right_of_way.h.
  float shove_x = 0;
  float shove_y = 0;
  int32_t borrowed = 0;
  int16_t claim = 0;     // The right of way that it claims, when stuck.
  uint16_t stalled = 0;  // Steps since it last made progress.
  Outcome outcome = Outcome::kNone;
  Blocker blocker = Blocker::kNone;
  Side side = Side::kNone;  // Of the detour that it is on.
  uint8_t backing = 0;      // While it backs out of a jam, 1 plus the Direction.
  std::array<uint8_t, 4> unused = {};

  Vec2 velocity() const { return {velocity_x, velocity_y}; }
  bool resting() const { return outcome == Outcome::kArrived || outcome == Outcome::kCrowded; }
};

// A disc that wants to get somewhere. Lengths are in world units.
struct Agent {
  static constexpr int kMaxPriority = 100;

  Vec2 position;
  Vec2 goal;
  double radius = 0;
  double speed = 0;           // Per unit of time. With none, it cannot be moved.
  double arrival_radius = 0;  // It stops once this close to its goal.

  // Of two agents in a crowd, the one with the lower priority makes all the room.
  int priority = 0;
  uint32_t layers = 1;            // The layers that it is on.
  uint32_t ignored_layers = 0;    // It avoids those that are on any other layer.
  bool unyielding = false;        // It avoids no agent at all, like a player or a train.
  Side first_side = Side::kNone;  // Where the rotating rule turns first. Without one, to the right.

  State state;
  Vec2 link_exit;  // Set with Outcome::kAtLink.

  // The layers whose agents it keeps away from.
  uint32_t avoids() const { return unyielding || speed == 0 ? 0 : ~ignored_layers; }
};

}  // namespace wayfarer::avoid
