// Numbers and vectors of the plane, one for each lane. Included once for each instruction set.
#if defined(WAYFARER_AVOID_LANES) == defined(HWY_TARGET_TOGGLE)
#ifdef WAYFARER_AVOID_LANES
#undef WAYFARER_AVOID_LANES
#else
#define WAYFARER_AVOID_LANES
#endif

#include <array>

#include "core/avoid/neighbours.h"
#include "hwy/highway.h"

HWY_BEFORE_NAMESPACE();
namespace wayfarer::avoid::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

// Only operations that are exactly rounded are used, so that every width gives the same bytes.
constexpr hn::CappedTag<float, kBlockSize> kF;
constexpr hn::CappedTag<int32_t, kBlockSize> kI;
constexpr size_t kLanes = hn::MaxLanes(kF);
using Floats = hn::Vec<decltype(kF)>;
using Ints = hn::Vec<decltype(kI)>;
using Mask = hn::Mask<decltype(kF)>;

HWY_INLINE Floats All(float value) { return hn::Set(kF, value); }
HWY_INLINE Ints All(int32_t value) { return hn::Set(kI, value); }
HWY_INLINE Floats Load(const float* from) { return hn::Load(kF, from); }
HWY_INLINE Ints Load(const int32_t* from) { return hn::Load(kI, from); }
HWY_INLINE Ints Load(const uint32_t* from) { return Load(reinterpret_cast<const int32_t*>(from)); }
HWY_INLINE void Store(Floats value, float* to) { hn::Store(value, kF, to); }
HWY_INLINE void Store(Ints value, int32_t* to) { hn::Store(value, kI, to); }

HWY_INLINE Mask Above(Ints a, Ints b) { return hn::RebindMask(kF, a > b); }
HWY_INLINE Mask Disjoint(Ints a, Ints b) { return hn::RebindMask(kF, (a & b) == All(0)); }
HWY_INLINE Ints Where(Mask mask, Ints yes, Ints no) {
  return hn::IfThenElse(hn::RebindMask(kI, mask), yes, no);
}
HWY_INLINE Floats Where(Mask mask, Floats yes, Floats no) { return hn::IfThenElse(mask, yes, no); }

// Reads a row of four 32-bit values for each lane, from `first` + `stride` * its index. Returns the
// columns. Where a vector has room for whole rows, shuffling them is much faster than gathering.
HWY_INLINE std::array<Floats, 4> LoadColumns(const float* first, size_t stride,
                                             const int32_t* indexes) {
#if HWY_TARGET == HWY_SCALAR
  const float* row = first + stride * indexes[0];
  return {All(row[0]), All(row[1]), All(row[2]), All(row[3])};
#else
  const auto rows = [&](size_t lane) HWY_ATTR {
    const auto low = hn::Load(hn::Full128<float>(), first + stride * indexes[lane]);
#if HWY_CAP_GE256
    return hn::Combine(kF, hn::Load(hn::Full128<float>(), first + stride * indexes[lane + 4]), low);
#else
    return low;
#endif
  };
  const Floats ac_low = hn::InterleaveLower(kF, rows(0), rows(2));
  const Floats ac_high = hn::InterleaveUpper(kF, rows(0), rows(2));
  const Floats bd_low = hn::InterleaveLower(kF, rows(1), rows(3));
  const Floats bd_high = hn::InterleaveUpper(kF, rows(1), rows(3));
  return {hn::InterleaveLower(kF, ac_low, bd_low), hn::InterleaveUpper(kF, ac_low, bd_low),
          hn::InterleaveLower(kF, ac_high, bd_high), hn::InterleaveUpper(kF, ac_high, bd_high)};
#endif
}

struct Vectors {
  Floats x;
  Floats y;
};

HWY_INLINE Vectors operator+(Vectors a, Vectors b) { return {a.x + b.x, a.y + b.y}; }
HWY_INLINE Vectors operator-(Vectors a, Vectors b) { return {a.x - b.x, a.y - b.y}; }
HWY_INLINE Vectors operator*(Vectors a, Floats times) { return {a.x * times, a.y * times}; }
HWY_INLINE Floats Dot(Vectors a, Vectors b) { return a.x * b.x + a.y * b.y; }
HWY_INLINE Floats Length(Vectors v) { return hn::Sqrt(Dot(v, v)); }
HWY_INLINE Vectors RightOf(Vectors v) { return {hn::Neg(v.y), v.x}; }
HWY_INLINE Vectors Where(Mask mask, Vectors yes, Vectors no) {
  return {Where(mask, yes.x, no.x), Where(mask, yes.y, no.y)};
}

}  // namespace wayfarer::avoid::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
