#include "core/path/cell_labels.h"

#include <algorithm>
#include <atomic>
#include <bit>

#include "core/status.h"

namespace wayfarer {

static_assert(std::endian::native == std::endian::little, "An entry is the low bytes of a word.");

// Works out labels cell by cell. One per thread.
class alignas(64) CellLabels::Writer {
 public:
  Writer(const CellLabels& format, const JumpTable& table, const CornerGraph& graph,
         const CornerLabels& corners)
      : format_(format), table_(table), graph_(graph), corners_(corners), hints_(graph.size()) {}

  // Returns the box of cells that it looked at.
  Box Append(Cell cell) {
    for (const Direction direction : kDirections) {
      bytes_.push_back(table_.FreeSteps(cell, direction, kMostFreeSteps));
    }
    const Box scanned = merged_.Merge(graph_, corners_, cell);
    entries_.clear();
    for (const uint32_t hub : merged_.hubs()) {
      if (BehindEarlierHub(hub)) continue;
      entries_.push_back(uint64_t{merged_.CostTo(hub)} << format_.trail_bits_ |
                         merged_.TrailTo(corners_, hub));
    }
    while (!entries_.empty() && entries_.size() < kEntriesAtOnce) entries_.push_back(entries_[0]);
    size_t end = bytes_.size();
    bytes_.resize(end + entries_.size() * format_.entry_bytes_ + sizeof(uint64_t));
    for (const uint64_t entry : entries_) {
      std::memcpy(&bytes_[end], &entry, sizeof entry);
      end += format_.entry_bytes_;
    }
    bytes_.resize(end);
    return scanned;
  }

  std::vector<uint8_t>& bytes() { return bytes_; }

 private:
  // Whether a shortest way to `hub` passes an earlier one, which then serves all paths beyond it.
  bool BehindEarlierHub(uint32_t hub) {
    const auto leads_there = [&, cost = merged_.CostTo(hub)](const HubDistance& earlier) {
      return merged_.CostTo(earlier.hub) + earlier.cost <= cost;
    };
    // What hid the hub from the last cell most likely hides it from this one.
    HubDistance& hint = hints_[hub];
    if (hint.cost != 0 && leads_there(hint)) return true;
    const auto& label = corners_.distances[corners_.corner_of_hub[hub]];
    const auto itself = label.end() - 1;
    const auto earlier = std::find_if(label.begin(), itself, leads_there);
    if (earlier == itself) return false;
    hint = *earlier;
    return true;
  }

  const CellLabels& format_;
  const JumpTable& table_;
  const CornerGraph& graph_;
  const CornerLabels& corners_;
  MergedLabel merged_;
  std::vector<HubDistance> hints_;
  std::vector<uint64_t> entries_;
  std::vector<uint8_t> bytes_;
};

absl::StatusOr<CellLabels> CellLabels::Build(const BitGrid& open, const JumpTable& table,
                                             const CornerGraph& graph, const CornerLabels& corners,
                                             BuildContext& context) {
  if (context.labelled == LabelledCells::kCorners) {
    return absl::ResourceExhaustedError("it was not asked for");
  }
  CellLabels labels;
  labels.width_ = open.width();
  labels.hub_count_ = graph.size();
  labels.trail_bits_ = std::bit_width(corners.first_trail.back());
  const Cost greatest = corners.greatest_cost + Octile({}, {open.width(), open.height()});
  const int entry_bits = labels.trail_bits_ + std::bit_width(greatest);
  if (entry_bits > HubTable::kEntryBits || graph.size() > UINT16_MAX) {
    return absl::ResourceExhaustedError("the map has too many corners, or too long paths");
  }
  labels.entry_bytes_ = (entry_bits + 7) / 8;
  labels.entry_mask_ = (uint64_t{1} << entry_bits) - 1;
  labels.trail_mask_ = (uint64_t{1} << labels.trail_bits_) - 1;
  for (size_t hub = 0; hub < graph.size(); ++hub) {
    labels.hub_of_block_.resize(corners.first_trail[hub + 1] / Trails::kBlock, hub);
  }

  const auto check_fits = [&](double bytes, double seconds) {
    if (bytes > UINT32_MAX) return absl::ResourceExhaustedError("it would take more than 4 GiB");
    // The rows stand twice while they are put together.
    return context.CheckFits(2 * bytes + open.area() * sizeof(uint32_t), seconds);
  };
  // Every so many cells tell what all would take.
  constexpr size_t kSampledCells = 128;
  constexpr double kSecondsPerByte = 20e-9;
  constexpr double kSecondsPerScanStep = 5e-9;
  std::vector<Writer> writers(context.workers.count(), Writer(labels, table, graph, corners));
  const size_t stride = open.Count() / kSampledCells + 1;
  double scan_steps = 0;
  size_t seen = 0;
  open.ForEachSet([&](Cell cell) {
    if (seen++ % stride != 0) return;
    const Rect scanned = writers[0].Append(cell).rect();
    scan_steps += scanned.width() + scanned.height();
  });
  const double expected = stride * writers[0].bytes().size();
  WAYFARER_TRY(
      check_fits(expected, expected * kSecondsPerByte + stride * scan_steps * kSecondsPerScanStep));

  labels.first_byte_ = LargeArray<uint32_t>(open.area() + 1);
  std::vector<std::vector<uint8_t>> rows(open.height());
  std::atomic<size_t> total = 0;
  context.workers.ForEach(rows.size(), [&](size_t y, int worker) {
    if (!check_fits(total, 0).ok()) return;
    Writer& writer = writers[worker];
    writer.bytes().clear();
    for (Cell cell{0, static_cast<int>(y)}; cell.x < open.width(); ++cell.x) {
      labels.first_byte_[y * open.width() + cell.x] = writer.bytes().size();
      if (open.Get(cell)) writer.Append(cell);
    }
    rows[y] = writer.bytes();
    total += rows[y].size();
    context.progress += 0.5 / rows.size();
  });
  WAYFARER_TRY(check_fits(total, 0));

  labels.bytes_ = LargeArray<uint8_t>(total + sizeof(uint64_t));  // An entry is read as a word.
  uint32_t next = 0;
  for (size_t y = 0; y < rows.size(); ++y) {
    for (int x = 0; x < open.width(); ++x) labels.first_byte_[y * open.width() + x] += next;
    std::ranges::copy(rows[y], labels.bytes_.data() + next);
    next += std::exchange(rows[y], {}).size();
  }
  labels.first_byte_[open.area()] = next;
  return labels;
}

}  // namespace wayfarer
