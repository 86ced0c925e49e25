#pragma once

#include <algorithm>
#include <cstddef>
#include <utility>
#include <vector>

#include "core/avoid/vec2.h"

namespace wayfarer::avoid {

// Finds the items, out of a fixed set, whose boxes touch a given one. An Item has `Box bounds()`.
template <typename Item>
class BoxTree {
 public:
  BoxTree() = default;
  explicit BoxTree(std::vector<Item> items) : items_(std::move(items)) {
    if (!items_.empty()) Build(1, 0, items_.size());
  }

  bool empty() const { return items_.empty(); }

  // Whether test(item) holds for an item that touches `box`. Stops at the first.
  template <typename Test>
  bool Any(const Box& box, const Test& test) const {
    return !items_.empty() && Any(1, 0, items_.size(), box, test);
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

  template <typename Test>
  bool Any(size_t node, size_t begin, size_t end, const Box& box, const Test& test) const {
    if (!boxes_[node].Touches(box)) return false;
    if (end - begin <= kLeafItems) {
      return std::any_of(items_.begin() + begin, items_.begin() + end, [&](const Item& item) {
        return item.bounds().Touches(box) && test(item);
      });
    }
    const size_t middle = (begin + end) / 2;
    return Any(2 * node, begin, middle, box, test) || Any(2 * node + 1, middle, end, box, test);
  }

  std::vector<Item> items_;
  std::vector<Box> boxes_;
};

}  // namespace wayfarer::avoid
