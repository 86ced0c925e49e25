#pragma once

#include <array>
#include <cstdint>
#include <cstdlib>
#include <memory>
#include <optional>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/types/span.h"
#include "core/path/bucket_queue.h"
#include "core/path/budget.h"
#include "core/path/ground.h"

namespace wayfarer {

// Spreads costs from cell to cell, under any terrain, links and diagonal rule: everywhere, as
// Dijkstra's search, or toward a goal, as A*. Holds scratch memory only, so use one per thread.
//
// Cells are expanded a handful at a time, in short loops without branches. Their order is only
// rough, so one may be expanded again at a lower cost; that costs time, never the result.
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

  // Returns the cheapest cell that is_goal(cell), from one source. estimate(cell) is never above
  // the cost from there to a goal. Gives up when may_go_on(cells expanded since it was last asked)
  // is false.
  template <typename IsGoal, typename Estimate, typename MayGoOn>
  std::optional<Cell> Seek(const Request& request, IsGoal is_goal, Estimate estimate,
                           MayGoOn may_go_on) {
    // Few cells at once, newest first, so that it dives through a plain of equal estimates.
    constexpr size_t kAtOnce = 16;
    std::optional<Cell> goal;
    Cost best = kNoPath;
    Begin(request, /*narrower_bits=*/1, estimate(request.sources[0]));
    for (cells_sought_ = 0;;) {
      for (Entry& entry : reached()) entry.key = entry.cost + estimate(entry.cell);
      for (const Entry& entry : reached()) {
        if (entry.key >= best) continue;
        if (entry.key == entry.cost && is_goal(entry.cell)) {
          best = entry.cost;
          goal = entry.cell;
        }
        queue_.Push(entry);
      }
      const size_t taken = Advance(request, kAtOnce, best);
      if (taken == 0) return goal;
      cells_sought_ += taken;
      if (!may_go_on(taken)) return std::nullopt;
    }
  }

  // How many cells the running or last Seek has expanded.
  size_t cells_sought() const { return cells_sought_; }
  void ForgetCellsSought() { cells_sought_ = 0; }

  const Rect& window() const { return window_; }
  // kNoPath if unreached. `cell` lies in the window.
  Cost At(Cell cell) const {
    const Cost spare = spare_[PlaceOf(cell)];
    return spare == 0 ? kNoPath : ceiling_ - spare;
  }

  // How the flood came to a cell that it reached: by a step in a Direction, or one of these.
  static constexpr uint8_t kSource = 8;
  static constexpr uint8_t kLink = 9;
  uint8_t ArrivalAt(Cell cell) const { return arrivals_[PlaceOf(cell)]; }
  // The cell that it came from. `cell` is reached, and no source.
  Cell Before(Cell cell) const {
    return ArrivalAt(cell) == kLink ? linked_from_.at(PlaceOf(cell))
                                    : cell - kSteps[ArrivalAt(cell)];
  }

  // Frees the memory of a very large flood, and with it the result.
  void Trim();

 private:
  using Entry = BucketQueue::Entry;
  static constexpr size_t kMostAtOnce = 64;

  struct Free {
    void operator()(void* block) const { std::free(block); }
  };
  template <typename T>
  using Zeroed = std::unique_ptr<T[], Free>;

  // Numbers the cells of the window and its border. Rows are interleaved in bands, so that cells
  // that lie close together share cache lines and pages.
  struct Places {
    static constexpr uint32_t kBand = 8;

    uint32_t Of(Cell cell) const {
      const uint32_t y = cell.y - first.y;
      return y / kBand * kBand * width + (cell.x - first.x) * kBand + y % kBand;
    }

    Cell first;
    uint32_t width = 0;
  };

  uint32_t PlaceOf(Cell cell) const { return layout_.Of(cell); }
  absl::Span<Entry> reached() { return {reached_.data(), reached_count_}; }

  // These two leave the cells whose cost they lowered in reached(), for the caller to queue.
  void Begin(const Request& request, int narrower_bits, Cost least_key);
  // Takes up to `most` entries, expands those with keys below `limit`, and returns how many it
  // took.
  size_t Advance(const Request& request, size_t most, Cost limit);

  void Erase(size_t places);
  void TakeSteps(const Request& request, absl::Span<const Entry> cells);
  void TakeLinks(const Request& request, absl::Span<const Entry> cells);
  void ReachDirectly(Cell cell, Cost cost, uint8_t arrival);

  Rect window_;
  Places layout_;
  Cost ceiling_ = 0;
  // By place: how far the cell's cost lies below ceiling_. So untouched memory reads as unreached,
  // and a search takes memory only where it goes.
  Zeroed<Cost> spare_;
  Zeroed<uint8_t> arrivals_;
  size_t capacity_ = 0;
  size_t places_ = 0;
  size_t cells_sought_ = 0;
  std::vector<uint32_t> touched_;  // The places to erase, until there are so many that all are.
  absl::flat_hash_map<uint32_t, Cell> linked_from_;
  BucketQueue queue_;
  std::array<Entry, kMostAtOnce> taken_;
  std::vector<Entry> reached_ = std::vector<Entry>(8 * kMostAtOnce + 1);
  size_t reached_count_ = 0;
};

}  // namespace wayfarer
