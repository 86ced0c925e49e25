#pragma once

#include <cstdint>
#include <vector>

#include "absl/types/span.h"
#include "core/grid/bit_grid.h"
#include "core/grid/cell_numbering.h"
#include "core/grid/movement.h"

namespace wayfarer {

// Which cells of a grid can reach which, without a search of the grid.
//
// The open cells fall into regions. A region is connected by steps, and lies wholly inside or
// outside each door. Passages lead between regions: into, through and out of doors, and along
// links.
class Regions {
 public:
  using Id = uint32_t;

  Regions(const BitGrid& open, DiagonalRule rule, absl::Span<const Link> links,
          absl::Span<const Rect> doors);

  // `cell` must be open.
  Id Of(Cell cell) const { return region_of_run_[RunOf(cell)]; }

  // False if no path joins two open cells. True is certain if no door is closed or link one-way.
  bool MayConnect(Cell a, Cell b) const {
    return island_.empty() ? Of(a) == Of(b) : island_[Of(a)] == island_[Of(b)];
  }
  bool has_one_way_links() const { return has_one_way_links_; }

  size_t bytes() const;

 private:
  friend class Reach;

  struct Passage {
    Id from;
    Id to;
    friend auto operator<=>(const Passage&, const Passage&) = default;
  };

  uint32_t RunOf(Cell cell) const { return run_ends_.NumberOf(cell); }

  // Calls visit(run) for each run inside one of the doors.
  template <typename Visit>
  void ForEachRunIn(const Rect& door, Visit visit) const {
    for (int y = door.top; y < door.bottom; ++y) {
      const uint32_t end = RunOf({door.right, y});
      for (uint32_t run = RunOf({door.left, y}); run < end; ++run) visit(run);
    }
  }

  template <typename Visit>
  void ForEachTouchingRuns(const BitGrid& open, DiagonalRule rule, Visit visit) const;
  void SetPassages(std::vector<Passage> passages);

  // A run is a horizontal stretch of open cells that crosses no door's edge.
  CellNumbering run_ends_;
  std::vector<Id> region_of_run_;
  // These three are empty if there are no passages.
  std::vector<Id> island_;  // By region: equal for regions that passages join in any direction.
  std::vector<uint32_t> first_passage_;
  std::vector<Passage> passages_;
  bool has_one_way_links_ = false;
};

// The regions that can be reached from one cell. Holds scratch memory, so use one per thread.
class Reach {
 public:
  // `closed` are some of the doors that `regions` was made with. `start` is open and in none.
  void From(const Regions& regions, Cell start, absl::Span<const Rect> closed);

  // `cell` must be open.
  bool Includes(Cell cell) const {
    const Regions::Id region = regions_->Of(cell);
    return region == start_ || (!regions_->passages_.empty() && marks_[region] == Mark::kReached);
  }

 private:
  enum class Mark : uint8_t { kNone, kClosed, kReached };

  const Regions* regions_ = nullptr;
  Regions::Id start_ = 0;
  std::vector<Mark> marks_;
  std::vector<Regions::Id> marked_;
};

}  // namespace wayfarer
