#pragma once

#include <cstdint>

namespace wayfarer::avoid {

enum class Mode : uint8_t {
  kCrowd,     // Agents choose velocities that will not collide, each making part of the room.
  kRotating,  // An agent turns its step, by a fixed angle at a time, until the step is free.
};

// How all the agents of a request move.
struct Settings {
  static constexpr int kMaxPatience = 30'000;

  Mode mode = Mode::kCrowd;
  double time_step = 1;
  bool routing = true;  // Where there is a map, follow shortest paths.
  int patience = 20;    // Steps without progress before Outcome::kNoProgress.
  double angle = 15;    // Of each turn of the rotating rule, in degrees.

  // For crowds.
  int max_neighbours = 10;
  // How far ahead collisions are avoided. 0 is for the time that an agent takes to go seven radii,
  // and at least three steps.
  double time_horizon = 0;
  // Agents whose rims are farther from an agent's centre are not heeded. 0 is for the distance that
  // it and one as fast can close within the time horizon.
  double neighbour_distance = 0;
};

}  // namespace wayfarer::avoid
