#pragma once

#include "absl/container/inlined_vector.h"
#include "core/avoid/vec2.h"

namespace wayfarer::avoid {

// Limits on one agent's step. Each lets it stand still, so some step always meets them all.
class HalfPlanes {
 public:
  // The step may go no further than `room`, which is not negative, along the unit vector `toward`.
  void Add(Vec2 toward, double room) { limits_.push_back({toward, room}); }

  // The allowed step that is nearest to `wanted`. It is no longer than `wanted`.
  Vec2 Nearest(Vec2 wanted) const;

 private:
  struct Limit {
    Vec2 toward;
    double room;
  };

  absl::InlinedVector<Limit, 24> limits_;
};

}  // namespace wayfarer::avoid
