#include "core/grid/regions.h"

#include <algorithm>
#include <utility>

#include "core/grid/disjoint_sets.h"

namespace wayfarer {
namespace {

BitGrid RunEnds(const BitGrid& open, absl::Span<const Rect> doors) {
  BitGrid ends(open.width(), open.height());
  for (const Rect& door : doors) {
    ends.Fill({door.left - 1, door.top, door.left, door.bottom}, true);
    ends.Fill({door.right - 1, door.top, door.right, door.bottom}, true);
  }
  for (int y = 0; y < open.height(); ++y) {
    for (int word = 0; word < open.words_per_row(); ++word) {
      ends.Row(y)[word] = open.Row(y)[word] & (ends.Row(y)[word] | ~open.EastNeighbours(y, word));
    }
  }
  return ends;
}

}  // namespace

// Calls visit(a, b) for each two runs that a step joins.
template <typename Visit>
void Regions::ForEachTouchingRuns(const BitGrid& open, DiagonalRule rule, Visit visit) const {
  const BitGrid& ends = run_ends_.cells();
  for (int y = 0; y < open.height(); ++y) {
    for (int word = 0; word < open.words_per_row(); ++word) {
      const auto visit_each = [&](uint64_t cells, Cell step) {
        for (; cells != 0; cells &= cells - 1) {
          const Cell cell = {word * 64 + std::countr_zero(cells), y};
          visit(RunOf(cell), RunOf(cell + step));
        }
      };
      const uint64_t here = open.Row(y)[word];
      const uint64_t last = ends.Row(y)[word];
      visit_each(last & open.EastNeighbours(y, word), kSteps[kEast]);
      visit_each(here & open.Row(y - 1)[word] & (last | ends.Row(y - 1)[word]), kSteps[kNorth]);
      // Under the other rules, a diagonal step joins only what two straight steps join.
      if (rule != DiagonalRule::kAlways) continue;
      visit_each(here & ends.WestNeighbours(y - 1, word), kSteps[kNorthWest]);
      visit_each(last & open.EastNeighbours(y - 1, word), kSteps[kNorthEast]);
    }
  }
}

Regions::Regions(const BitGrid& open, DiagonalRule rule, absl::Span<const Link> links,
                 absl::Span<const Rect> doors)
    : run_ends_(RunEnds(open, doors)) {
  std::vector<bool> in_door(run_ends_.count());
  for (const Rect& door : doors) ForEachRunIn(door, [&](uint32_t run) { in_door[run] = true; });

  DisjointSets runs(run_ends_.count());
  std::vector<Passage> passages;  // Between runs, until those have regions.
  ForEachTouchingRuns(open, rule, [&](uint32_t a, uint32_t b) {
    if (in_door[a] || in_door[b]) {
      passages.insert(passages.end(), {{a, b}, {b, a}});
    } else {
      runs.Join(a, b);
    }
  });
  for (const Link& link : links) {
    if (!open.Get(link.from) || !open.Get(link.to)) continue;
    passages.push_back({RunOf(link.from), RunOf(link.to)});
    if (!link.one_way) passages.push_back({RunOf(link.to), RunOf(link.from)});
    has_one_way_links_ |= link.one_way;
  }
  region_of_run_ = std::move(runs).Number();
  for (Passage& passage : passages) {
    passage = {region_of_run_[passage.from], region_of_run_[passage.to]};
  }
  if (!passages.empty()) SetPassages(std::move(passages));
}

void Regions::SetPassages(std::vector<Passage> passages) {
  std::ranges::sort(passages);
  passages_.assign(passages.begin(), std::unique(passages.begin(), passages.end()));
  const size_t count = *std::ranges::max_element(region_of_run_) + 1;
  DisjointSets islands(count);
  first_passage_.resize(count + 1);
  for (const Passage& passage : passages_) {
    islands.Join(passage.from, passage.to);
    ++first_passage_[passage.from + 1];
  }
  std::partial_sum(first_passage_.begin(), first_passage_.end(), first_passage_.begin());
  island_ = std::move(islands).Number();
}

size_t Regions::bytes() const {
  return run_ends_.bytes() + passages_.size() * sizeof(Passage) +
         (region_of_run_.size() + island_.size() + first_passage_.size()) * sizeof(Id);
}

void Reach::From(const Regions& regions, Cell start, absl::Span<const Rect> closed) {
  regions_ = &regions;
  start_ = regions.Of(start);
  if (regions.passages_.empty()) return;

  for (const Regions::Id region : marked_) marks_[region] = Mark::kNone;
  marked_.clear();
  if (marks_.size() < regions.island_.size()) marks_.resize(regions.island_.size());
  const auto mark = [&](Regions::Id region, Mark as) {
    if (marks_[region] != Mark::kNone) return;
    marks_[region] = as;
    marked_.push_back(region);
  };
  for (const Rect& door : closed) {
    regions.ForEachRunIn(door,
                         [&](uint32_t run) { mark(regions.region_of_run_[run], Mark::kClosed); });
  }
  size_t next = marked_.size();
  for (mark(start_, Mark::kReached); next < marked_.size(); ++next) {
    const Regions::Id from = marked_[next];
    for (uint32_t i = regions.first_passage_[from]; i < regions.first_passage_[from + 1]; ++i) {
      mark(regions.passages_[i].to, Mark::kReached);
    }
  }
}

}  // namespace wayfarer
