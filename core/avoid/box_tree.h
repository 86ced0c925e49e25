#pragma once

#include <algorithm>
#include <cstddef>
#include <utility>
#include <vector>

#include "core/avoid/vec2.h"

namespace wayfarer::avoid {

// A little more than a disc covers as it moves along a path. For a long and slanting one, that is
// much less than the box around it.
class Sweep {
 public:
  Sweep(const Segment& path, double radius)
      : box_(Box::Around(path.from, path.to, radius)),
        from_(path.from),
        along_(path.to - path.from),
        margin_(3 * radius) {}

  bool Touches(const Box& box) const {
    if (!box_.Touches(box)) return false;
    const Vec2 size = box.high - box.low;
    return std::abs(Cross(along_, (box.low - from_) + (box.high - from_))) <=
           std::abs(along_.x) * (size.y + margin_) + std::abs(along_.y) * (size.x + margin_);
  }

 private:
  Box box_;
  Vec2 from_;
  Vec2 along_;
  double margin_;  // More than the disc's width, for rounding.
};

// Finds the items, out of a fixed set, whose boxes touch an area: a Box or a Sweep. An Item has
// `Box bounds()`.
template <typename Item>
class BoxTree {
 public:
  BoxTree() = default;
  explicit BoxTree(std::vector<Item> items) : items_(std::move(items)) {
    if (!items_.empty()) Build(1, 0, items_.size());
  }

  bool empty() const { return items_.empty(); }

  // Whether test(item) holds for an item that touches `area`. Stops at the first.
  template <typename Area, typename Test>
  bool Any(const Area& area, const Test& test) const {
    return !items_.empty() && Any(1, 0, items_.size(), area, test);
  }

  template <typename Visit>
  void ForEach(const Box& box, const Visit& visit) const {
    Any(box, [&](const Item& item) {
      visit(item);
      return false;
    });
  }

 private:
  static constexpr size_t kLeafItems = 6;

  // Node n covers a range of the items, whose halves belong to nodes 2n and 2n + 1.
  void Build(size_t node, size_t begin, size_t end) {
    Box box = items_[begin].bounds();
    for (size_t i = begin + 1; i < end; ++i) box = box.Joined(items_[i].bounds());
    if (boxes_.size() <= node) boxes_.resize(node + 1);
    boxes_[node] = box;
    if (end - begin <= kLeafItems) return;

    const bool wide = box.high.x - box.low.x > box.high.y - box.low.y;
    const auto place = [wide](const Item& item) {
      const Vec2 twice_centre = item.bounds().low + item.bounds().high;
      return wide ? twice_centre.x : twice_centre.y;
    };
    const size_t middle = (begin + end) / 2;
    std::nth_element(items_.begin() + begin, items_.begin() + middle, items_.begin() + end,
                     [&](const Item& a, const Item& b) { return place(a) < place(b); });
    Build(2 * node, begin, middle);
    Build(2 * node + 1, middle, end);
  }

  template <typename Area, typename Test>
  bool Any(size_t node, size_t begin, size_t end, const Area& area, const Test& test) const {
    if (!area.Touches(boxes_[node])) return false;
    if (end - begin <= kLeafItems) {
      return std::any_of(items_.begin() + begin, items_.begin() + end, [&](const Item& item) {
        return area.Touches(item.bounds()) && test(item);
      });
    }
    const size_t middle = (begin + end) / 2;
    return Any(2 * node, begin, middle, area, test) || Any(2 * node + 1, middle, end, area, test);
  }

  std::vector<Item> items_;
  std::vector<Box> boxes_;
};

}  // namespace wayfarer::avoid
