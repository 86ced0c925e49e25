// Each neighbour gives a half-plane of velocities, as in ORCA (optimal reciprocal collision
// avoidance). Here they are springs rather than walls, the stiffer the nearer the neighbour, so a
// dense crowd always has an answer and does not freeze. What forbids overlap is BlockSteps::room.
#include "core/avoid/reciprocal.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/avoid/reciprocal.cc"
#include "hwy/foreach_target.h"
// Must follow foreach_target.h.
#include "core/avoid/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace wayfarer::avoid::HWY_NAMESPACE {

constexpr float kTiny = 1e-15F;
constexpr float kLeanRight = 0.1F;  // Decides an encounter that is exactly head on.
constexpr float kPushRate = 0.5F;   // Of a lost margin, won back in a step at full pace.
constexpr float kStiffness = 0.95F;
constexpr float kLeadersStiffness = 0.3F;
constexpr float kMargin = 0.2F;  // Of the smaller radius.
// As shares of the distance at which two agents touch:
constexpr float kShovingGap = 0.15F;
constexpr float kDeepOverlap = 0.9F;

struct Bodies {
  Vectors position;
  Floats radius;
  Vectors velocity;
  Floats urge;
  Ints standing;
  Ints avoids;
};

HWY_INLINE Bodies BodiesAt(const Body* all, const int32_t* slots) {
  constexpr size_t kStride = sizeof(Body) / sizeof(float);
  const auto [x, y, radius, velocity_x] = LoadColumns(&all->x, kStride, slots);
  const auto [velocity_y, urge, standing, avoids] = LoadColumns(&all->velocity_y, kStride, slots);
  return {{x, y},
          radius,
          {velocity_x, velocity_y},
          urge,
          hn::BitCast(kI, standing),
          hn::BitCast(kI, avoids)};
}

HWY_INLINE Vectors WishesAt(const BlockWishes* all, Ints slots) {
  const Ints at = hn::ShiftRight<3>(slots) * All(int{sizeof(BlockWishes) / sizeof(float)}) +
                  (slots & All(kBlockSize - 1));
  return {hn::GatherIndex(kF, all->x, at), hn::GatherIndex(kF, all->y, at)};
}

// A direction of its own for each slot, to part those that stand on one point.
HWY_INLINE Vectors PartingDirections(Ints slots) {
  const Vectors hash = {hn::ConvertTo(kF, (slots * All(389) & All(1023)) - All(512)) + All(0.5F),
                        hn::ConvertTo(kF, (slots * All(647) & All(511)) - All(256)) * All(2.F)};
  return hash * (All(1.F) / Length(hash));
}

// The velocities that lead to a collision form a cone with a round tip. This is its outward normal
// where it is nearest to the relative velocity, given as seen from the tip's centre.
HWY_INLINE Vectors WayOutOfCone(Vectors toward, Floats sine, Vectors from_tip) {
  const Vectors right = RightOf(toward);
  const Floats ahead = Dot(from_tip, toward);
  const Floats aside = Dot(from_tip, right) + All(kLeanRight) * hn::Abs(ahead);
  // It leans from straight back toward one side, at most until it is that of the cone's edge.
  const Floats round = hn::Neg(ahead) / hn::Max(Length({ahead, aside}), All(kTiny));
  const Floats back = hn::Min(hn::Max(round, sine), All(1.F));
  return right * hn::CopySignToAbs(hn::Sqrt(All(1.F) - back * back), aside) - toward * back;
}

// The one that has been closing in faster gets more of the gap. Both work out the same split.
HWY_INLINE Floats ShareOfGap(const Bodies& own, const Bodies& other, Vectors toward, Floats gap) {
  const Floats even = All(0.125F) * gap + All(kTiny);
  const Floats ours = hn::Max(Dot(own.velocity, toward), All(0.F)) + even;
  const Floats theirs = hn::Max(hn::Neg(Dot(other.velocity, toward)), All(0.F)) + even;
  return gap * ours / (ours + theirs);
}

// Works on one vector of agents. Each stage is a loop of its own over the neighbours, short enough
// for the processor to overlap its rounds.
class Avoidance {
 public:
  HWY_INLINE Avoidance(const Crowd& crowd, size_t block, size_t lane,
                       const Neighbourhood& neighbours, BlockSteps& steps)
      : crowd_(crowd),
        wishes_(crowd.wishes[block]),
        neighbours_(neighbours),
        steps_(steps),
        lane_(lane),
        most_(neighbours.most) {
    alignas(32) int32_t slots[kBlockSize];
    Store(hn::Iota(kI, static_cast<int32_t>(block * kBlockSize + lane)), slots);
    own_ = BodiesAt(crowd.bodies.data(), slots);
    parting_ = PartingDirections(Load(slots));
    layers_ = Load(crowd.blocks[block].layers + lane);
    count_ = Load(neighbours.count + lane);
    stride_ = Load(wishes_.stride + lane);
    pace_ = Load(wishes_.pace + lane);
    per_horizon_ = All(1.F) / Load(wishes_.horizon + lane);
    sight_ = hn::Max(stride_, All(kTiny)) * Load(wishes_.horizon + lane);
    relief_ = {All(0.F), All(0.F)};
    buried_ = All(0);
  }

  HWY_INLINE void Run() {
    for (int k = 0; k < most_; ++k) Locate(k);
    for (int k = 0; k < most_; ++k) Share(k);
    for (int k = 0; k < most_; ++k) Aim(pairs_[k]);
    Report(Limited(Relax()));
  }

 private:
  // An agent and one of its neighbours.
  struct Pair {
    Bodies other;
    Floats distance;
    Floats per_distance;
    Vectors toward;
    Floats apart;     // The distance that they would like to keep.
    Vectors closing;  // The velocity relative to the neighbour's.
    Floats share;     // Of the room that has to be made.

    // The spring, which asks that Dot(normal, step) >= least.
    Vectors normal;
    Floats least;
    Floats stiffness;  // The share of a shortfall that it makes up.
    Ints lends;        // The neighbour's standing, if it is close and has the right of way.
  };

  HWY_INLINE void Locate(int k) {
    Pair& pair = pairs_[k];
    pair.other = BodiesAt(crowd_.bodies.data(), neighbours_.slot[k] + lane_);
    const Vectors offset = pair.other.position - own_.position;
    pair.distance = Length(offset);
    pair.per_distance = All(1.F) / hn::Max(pair.distance, All(kTiny));
    pair.toward = Where(pair.distance > All(kTiny), offset * pair.per_distance, parting_);
  }

  // Settles what part of the gap, and of the avoiding, falls to the agent.
  HWY_INLINE void Share(int k) {
    Pair& pair = pairs_[k];
    const Bodies& other = pair.other;
    const Floats touching = own_.radius + other.radius;
    const Floats gap = hn::Max(pair.distance - touching, All(0.F));
    const Mask present = Above(count_, All(k));
    const Mask deep = hn::And(present, pair.distance < All(kDeepOverlap) * touching);
    const Mask counts = hn::AndNot(deep, present);
    relief_ = relief_ + pair.toward * Where(deep, pair.distance - touching, All(0.F));
    buried_ = Where(deep, All(1), buried_);

    const Mask unheeded = Disjoint(other.avoids, layers_);
    const Floats room = Where(unheeded, gap, ShareOfGap(own_, other, pair.toward, gap));
    Store(pair.toward.x, steps_.toward_x[k] + lane_);
    Store(pair.toward.y, steps_.toward_y[k] + lane_);
    Store(Where(counts, room, stride_ + stride_), steps_.room[k] + lane_);

    // One who gives way makes all the room, for where the other wants to go.
    const Mask yields = hn::And(counts, hn::Or(unheeded, Above(other.standing, own_.standing)));
    const Mask leads = hn::AndNot(unheeded, Above(own_.standing, other.standing));
    Vectors expected = other.velocity;
    if (!hn::AllFalse(kF, yields)) {
      const Ints slots = Load(neighbours_.slot[k] + lane_);
      expected = Where(yields, WishesAt(crowd_.wishes.data(), slots), expected);
    }
    pair.closing = own_.velocity - expected;
    pair.share = Where(yields, All(1.F), All(0.5F));
    pair.lends = Where(hn::And(yields, gap < All(kShovingGap) * touching), other.standing, All(0));
    const Floats stiffness = Where(leads, All(kLeadersStiffness), All(kStiffness));
    pair.stiffness = Where(counts, stiffness * sight_ / (sight_ + gap), All(0.F));
    // Those on their way keep a margin, which is how a push is felt before anyone touches.
    pair.apart = touching +
                 All(kMargin) * hn::Min(own_.radius, other.radius) * hn::Max(own_.urge, other.urge);
  }

  HWY_INLINE void Aim(Pair& pair) const {
    const Vectors offset = pair.toward * pair.distance;
    pair.normal = WayOutOfCone(pair.toward, pair.apart * pair.per_distance,
                               pair.closing - offset * per_horizon_);
    const Floats rate = Where(pair.distance < pair.apart, All(kPushRate) * pace_, per_horizon_);
    const Floats depth =
        (Dot(pair.normal, offset) + pair.apart) * rate - Dot(pair.normal, pair.closing);
    pair.least = Dot(pair.normal, own_.velocity) + depth * pair.share;
  }

  // Lets each spring act, from the farthest neighbour to the nearest, which so has the last word.
  HWY_INLINE Vectors Relax() {
    const Vectors wanted = {Load(wishes_.x + lane_), Load(wishes_.y + lane_)};
    const Floats inertia = Load(wishes_.inertia + lane_);
    Vectors step = Where(Above(buried_, All(0)), relief_ * All(0.6F),
                         wanted + (own_.velocity - wanted) * inertia);
    Ints bowed_to = All(0);
    Floats swerve = Length(relief_);
    for (int k = most_ - 1; k >= 0; --k) {
      const Pair& pair = pairs_[k];
      const Floats shortfall = hn::Max(pair.least - Dot(pair.normal, step), All(0.F));
      step = step + pair.normal * pair.stiffness * shortfall;
      swerve = swerve + pair.stiffness * shortfall;
      bowed_to = hn::Max(bowed_to, Where(shortfall > All(0.F), pair.lends, All(0)));
    }
    Store(swerve, steps_.swerve + lane_);
    Store(bowed_to, steps_.bowed_to + lane_);
    return step;
  }

  // With a full list there may be others just beyond it, so the step stays well short of there.
  HWY_INLINE Vectors Limited(Vectors step) const {
    Floats longest = stride_;
    if (most_ == crowd_.max_neighbours) {
      const Pair& last = pairs_[most_ - 1];
      const Floats gap = last.distance - own_.radius - last.other.radius;
      const Mask full = hn::And(Above(count_, All(most_ - 1)), gap > All(0.F));
      longest = Where(full, hn::Min(stride_, All(0.5F) * hn::Max(gap, own_.radius)), stride_);
    }
    return step * hn::Min(longest / hn::Max(Length(step), All(kTiny)), All(1.F));
  }

  HWY_INLINE void Report(Vectors step) {
    Floats excess = All(0.F);
    for (int k = 0; k < most_; ++k) {
      excess = hn::Max(excess, Dot(pairs_[k].toward, step) - Load(steps_.room[k] + lane_));
    }
    Store(step.x, steps_.x + lane_);
    Store(step.y, steps_.y + lane_);
    Store(excess, steps_.excess + lane_);
    Store(buried_, steps_.buried + lane_);
  }

  const Crowd& crowd_;
  const BlockWishes& wishes_;
  const Neighbourhood& neighbours_;
  BlockSteps& steps_;
  const size_t lane_;
  const int most_;

  Bodies own_;
  Vectors parting_;
  Ints layers_;
  Ints count_;
  Floats stride_;
  Floats pace_;
  Floats per_horizon_;
  Floats sight_;
  Vectors relief_;  // Away from those that it overlaps deeply.
  Ints buried_;
  Pair pairs_[kMaxNeighbours];
};

void AvoidInBlock(const Crowd& crowd, size_t block, const Neighbourhood& neighbours,
                  BlockSteps& steps) {
  for (size_t lane = 0; lane < kBlockSize; lane += kLanes) {
    Avoidance(crowd, block, lane, neighbours, steps).Run();
  }
}

}  // namespace wayfarer::avoid::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace wayfarer::avoid {

HWY_EXPORT(AvoidInBlock);

void AvoidNeighbours(const Crowd& crowd, size_t block, const Neighbourhood& neighbours,
                     BlockSteps& steps) {
  HWY_DYNAMIC_DISPATCH(AvoidInBlock)(crowd, block, neighbours, steps);
}

}  // namespace wayfarer::avoid
#endif
