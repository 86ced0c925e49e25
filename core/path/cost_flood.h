#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/types/span.h"
#include "core/path/budget.h"
#include "core/path/ground.h"

namespace wayfarer {

// The cost between some sources and every cell, by Dijkstra's search with buckets for a queue.
class CostFlood {
 public:
  struct Request {
    const Map& map;
    const Ground& ground;
    const BitGrid& open;             // The ground's open cells, or some of them.
    absl::Span<const Cell> sources;  // Open cells.
    Heading heading;                 // Outward, costs are from the sources; inward, to them.
    Cost limit = kNoPath - 1;
  };

  // A rectangle that holds every cell that the flood can reach.
  static Rect WindowOf(const Request& request);

  // Returns false if the budget runs out.
  bool Run(const Request& request, Budget& budget);

  const Rect& window() const { return window_; }
  // kNoPath if unreached. `cell` lies in the window, or next to it.
  Cost At(Cell cell) const {
    return costs_[PlaceOf(cell)] == limit_ + 1 ? kNoPath : costs_[PlaceOf(cell)];
  }

  // How the flood came to a cell that it reached: by a step in a Direction, or one of these.
  static constexpr uint8_t kSource = 8;
  static constexpr uint8_t kLink = 9;
  uint8_t ArrivalAt(Cell cell) const { return arrivals_[PlaceOf(cell)]; }
  Cell LinkedFrom(Cell cell) const { return linked_from_.at(PlaceOf(cell)); }

 private:
  static constexpr size_t kBuckets = 128;

  struct Entry {
    Cost cost;
    Cell cell;
  };

  size_t PlaceOf(Cell cell) const {
    return static_cast<size_t>(cell.y - window_.top + 1) * stride_ + cell.x - window_.left + 1;
  }
  void Push(Entry entry) {
    buckets_[entry.cost >> bucket_shift_ & (kBuckets - 1)].push_back(entry);
    ++queued_;
  }
  void Expand(const Request& request, Entry entry);

  Rect window_;
  int stride_ = 0;
  Cost limit_ = 0;
  std::vector<Cost> costs_;  // Unreached cells hold limit_ + 1, so one comparison tests both.
  std::vector<uint8_t> arrivals_;
  absl::flat_hash_map<size_t, Cell> linked_from_;
  int bucket_shift_ = 0;
  std::array<std::vector<Entry>, kBuckets> buckets_;
  size_t queued_ = 0;
  std::vector<Entry> far_;  // A heap of the far ends of links, which may lie beyond the buckets.
};

}  // namespace wayfarer
