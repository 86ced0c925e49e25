// NeighbourIndex::Find: one walk of the tree serves all the agents of a block.
#include "core/avoid/neighbours.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/avoid/neighbour_search.cc"
#include "hwy/foreach_target.h"
// Must follow foreach_target.h.
#include "core/avoid/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace wayfarer::avoid::HWY_NAMESPACE {

using Block = NeighbourIndex::Block;
using Node = NeighbourIndex::Node;

// A candidate's key is its distance as the bits of a float, with the lowest replaced by its number
// in the order of meeting. Keys sort as integers, so `min` and `max` keep a list of the nearest.
class Search {
 public:
  HWY_INLINE Search(const Block& own, int limit) : own_(own), limit_(limit) {
    for (size_t i = 0; i < kBlockSize; i += kLanes) {
      const Ints nobody = hn::BitCast(kI, Load(own.range + i)) | All(kNobody);
      for (int k = 0; k < limit; ++k) Store(nobody, nearest_[k] + i);
    }
  }

  bool exhausted() const { return met_ == kMostBlocks - 1; }

  // Whether an agent below `node` could be among the nearest of one of ours.
  HWY_INLINE bool Reaches(const Node& node) const {
    bool reaches = false;
    for (size_t i = 0; i < kBlockSize; i += kLanes) {
      const Vectors centre = {Load(own_.x + i), Load(own_.y + i)};
      const Vectors nearest = {hn::Min(hn::Max(centre.x, All(node.left)), All(node.right)),
                               hn::Min(hn::Max(centre.y, All(node.top)), All(node.bottom))};
      const Floats worst = hn::BitCast(kF, hn::AndNot(All(kNobody), Worst(i)));
      const Floats reach = worst + All(node.radius);
      // Where the list is full of agents that cover ours, nobody can be nearer.
      const Mask near =
          hn::And(Dot(nearest - centre, nearest - centre) < reach * reach, worst > All(0.F));
      reaches |= !hn::AllFalse(kF, hn::AndNot(Ignores(i, node.layers), near));
    }
    return reaches;
  }

  // The own block must be met first.
  template <bool kOwn>
  HWY_INLINE void Meet(const Block& other, size_t block) {
    // Most agents of another block are of no use to any of ours, and are left out without a branch.
    int waiting = waiting_;
    for (int lane = 0; lane < kBlockSize; ++lane) {
      bool useful = false;
      for (size_t i = 0; i < kBlockSize; i += kLanes) {
        Mask ignored = Ignores(i, other.layers[lane]);
        if (kOwn) ignored = hn::Or(ignored, hn::Iota(kF, i) == All(static_cast<float>(lane)));
        const Ints key = Where(ignored, All(INT32_MAX), Key(i, other, lane));
        Store(key, candidates_[waiting] + i);
        useful |= !hn::AllFalse(kI, key < Worst(i));
      }
      waiting += static_cast<int>(useful);
    }
    first_slot_[met_++] = static_cast<int32_t>(block * kBlockSize);
    for (; waiting >= 4; waiting -= 4) AdmitFour(waiting - 4);
    waiting_ = waiting;
  }

  HWY_INLINE void Report(Neighbourhood& found) {
    for (int c = waiting_; c < 4; ++c) std::fill_n(candidates_[c], kBlockSize, INT32_MAX);
    AdmitFour(0);
    first_slot_[kMostBlocks - 1] = 0;
    for (size_t i = 0; i < kBlockSize; i += kLanes) {
      const Ints self = hn::Iota(kI, first_slot_[0] + static_cast<int32_t>(i));
      Ints count = All(0);
      for (int k = 0; k < limit_; ++k) {
        const Ints number = Load(nearest_[k] + i) & All(kNobody);
        const Mask somebody = Above(All(kNobody), number);
        const Ints slot = hn::GatherIndex(kI, first_slot_, hn::ShiftRight<3>(number)) +
                          (number & All(kBlockSize - 1));
        Store(Where(somebody, slot, self), found.slot[k] + i);
        count = count + Where(somebody, All(1), All(0));
      }
      Store(count, found.count + i);
    }
    found.most = *std::max_element(found.count, found.count + kBlockSize);
  }

 private:
  static constexpr int kMostBlocks = 128;
  static constexpr int32_t kNobody = kMostBlocks * kBlockSize - 1;  // Also the mask of a number.

  HWY_INLINE Ints Worst(size_t i) const { return Load(nearest_[limit_ - 1] + i); }

  HWY_INLINE Mask Ignores(size_t i, uint32_t layers) const {
    return Disjoint(Load(own_.avoids + i), All(static_cast<int32_t>(layers)));
  }

  HWY_INLINE Ints Key(size_t i, const Block& other, int lane) const {
    const Floats to_rim =
        Length({Load(own_.x + i) - All(other.x[lane]), Load(own_.y + i) - All(other.y[lane])}) -
        All(other.radius[lane]);
    return hn::AndNot(All(kNobody), hn::Max(hn::BitCast(kI, to_rim), All(0))) |
           All(met_ * kBlockSize + lane);
  }

  HWY_INLINE void AdmitFour(int first) {
    for (size_t i = 0; i < kBlockSize; i += kLanes) {
      Ints keys[4];
      for (int c = 0; c < 4; ++c) keys[c] = Load(candidates_[first + c] + i);
      for (int k = 0, limit = limit_; k < limit; ++k) {
        Ints kept = Load(nearest_[k] + i);
        for (Ints& key : keys) {
          const Ints lower = hn::Min(kept, key);
          key = hn::Max(kept, key);
          kept = lower;
        }
        Store(kept, nearest_[k] + i);
      }
    }
  }

  const Block& own_;
  const int limit_;
  int met_ = 0;
  int waiting_ = 0;  // Candidates that are not yet in the lists.
  alignas(32) int32_t candidates_[kBlockSize + 4][kBlockSize];
  alignas(32) int32_t nearest_[kMaxNeighbours][kBlockSize];
  int32_t first_slot_[kMostBlocks];
};

void FindNeighbours(absl::Span<const Block> blocks, absl::Span<const Node> nodes, size_t block,
                    int limit, Neighbourhood& found) {
  const size_t leaves = nodes.size() / 2;
  Search search(blocks[block], limit);
  search.Meet<true>(blocks[block], block);

  // Outward from the own block, so that the lists are tight before far subtrees are tried.
  for (size_t climbed = leaves + block; climbed > 1; climbed /= 2) {
    const size_t nearer_child = climbed & 1;
    size_t pending[32];
    pending[0] = climbed ^ 1;
    for (int top = 1; top > 0 && !search.exhausted();) {
      const size_t node = pending[--top];
      if (!search.Reaches(nodes[node])) continue;
      if (node >= leaves) {
        search.Meet<false>(blocks[node - leaves], node - leaves);
      } else {
        pending[top++] = 2 * node + (nearer_child ^ 1);
        pending[top++] = 2 * node + nearer_child;
      }
    }
  }
  search.Report(found);
}

}  // namespace wayfarer::avoid::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace wayfarer::avoid {

HWY_EXPORT(FindNeighbours);

void NeighbourIndex::Find(size_t block, int limit, Neighbourhood& found) const {
  HWY_DYNAMIC_DISPATCH(FindNeighbours)(blocks_, nodes_, block, limit, found);
}

}  // namespace wayfarer::avoid
#endif
