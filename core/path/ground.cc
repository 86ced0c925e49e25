#include "core/path/ground.h"

#include <algorithm>
#include <atomic>

#include "core/grid/map_view.h"
#include "core/path/box.h"

namespace wayfarer {
namespace {

std::atomic<uint64_t> next_ground_serial = 1;

std::vector<Rect> DoorsForSize(const Map& map, int agent_size) {
  std::vector<Rect> doors;
  for (const Door& door : map.doors()) {
    doors.push_back(Overlapping(door.rect, agent_size, map.open().bounds()));
  }
  return doors;
}

BitGrid UnevenCells(const Map& map) {
  if (map.terrain().uniform()) return {};
  BitGrid uneven(map.width(), map.height());
  const absl::Span<const uint8_t> kinds = map.terrain().kinds();
  // Where two cells side by side differ, so do the surroundings of all cells next to both.
  for (const Cell step : {kSteps[kEast], kSteps[kSouth]}) {
    const size_t apart = step.y * map.width() + step.x;
    for (auto at = kinds.begin(), end = kinds.end() - apart;
         (at = std::mismatch(at, end, at + apart).first) != end; ++at) {
      const int place = at - kinds.begin();
      const Cell cell = {place % map.width(), place / map.width()};
      uneven.Fill(Rect::At(cell).Grown(1).ClippedTo(Rect::At(cell + step).Grown(1)), true);
    }
  }
  return uneven;
}

uint32_t PackedOrigin(const Ground::Hop& hop) { return Packed(hop.from); }

}  // namespace

Ground::Ground(const Map& map, int agent_size)
    : agent_size_(agent_size),
      open_(map.open().Eroded(agent_size)),
      regions_(open_, map.diagonal(), map.links(), DoorsForSize(map, agent_size)),
      costs_(map),
      serial_(next_ground_serial++),
      uneven_(UnevenCells(map)) {
  if (map.links().empty()) return;
  link_ends_ = BitGrid(map.width(), map.height());
  const auto add = [&](Cell from, Cell to, Cost cost) {
    hops_[0].push_back({from, to, cost});
    hops_[1].push_back({to, from, cost});
    link_ends_.Set(from);
    link_ends_.Set(to);
  };
  for (const Link& link : map.links()) {
    add(link.from, link.to, costs_.OfLink(link));
    if (!link.one_way) add(link.to, link.from, costs_.OfLink(link));
  }
  for (std::vector<Hop>& hops : hops_) std::ranges::stable_sort(hops, {}, PackedOrigin);
}

size_t Ground::bytes() const {
  return open_.bytes() + regions_.bytes() + uneven_.bytes() + link_ends_.bytes() +
         2 * hops().size() * sizeof(Hop);
}

absl::Span<const Ground::Hop> Ground::FindHops(Cell cell, Heading heading) const {
  const absl::Span<const Hop> hops = hops_[static_cast<int>(heading)];
  const auto first = std::ranges::lower_bound(hops, Packed(cell), {}, PackedOrigin);
  return absl::MakeConstSpan(first, std::ranges::upper_bound(hops, Packed(cell), {}, PackedOrigin));
}

}  // namespace wayfarer
