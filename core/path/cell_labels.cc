#include "core/path/cell_labels.h"

#include <algorithm>
#include <atomic>
#include <cstring>

namespace wayfarer {

// Works out labels cell by cell. One per thread.
class CellLabels::Writer {
 public:
  Writer(const CellLabels& format, const CornerGraph& graph, const CornerLabels& corners)
      : format_(format), graph_(graph), corners_(corners), hints_(graph.size()) {}

  void Append(Cell cell, std::vector<uint64_t>& words) {
    words.push_back(std::bit_cast<uint64_t>(merged_.Merge(graph_, corners_, cell)));
    for (const uint32_t hub : merged_.hubs()) {
      if (BehindEarlierHub(hub)) continue;
      const uint64_t trail = merged_.TrailTo(corners_, hub) - corners_.first_trail[hub];
      words.push_back(uint64_t{merged_.CostTo(hub)} << format_.cost_shift_ |
                      trail << format_.trail_shift_ | hub);
    }
  }

 private:
  // Whether a shortest way to `hub` passes an earlier one, which then serves all paths beyond it.
  bool BehindEarlierHub(uint32_t hub) {
    const auto leads_there = [&](const HubDistance& earlier) {
      return merged_.CostTo(earlier.hub) + earlier.cost <= merged_.CostTo(hub);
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
  const CornerGraph& graph_;
  const CornerLabels& corners_;
  MergedLabel merged_;
  std::vector<HubDistance> hints_;
};

absl::StatusOr<CellLabels> CellLabels::Build(const BitGrid& open, const CornerGraph& graph,
                                             const CornerLabels& corners, BuildContext& context) {
  if (context.labelled == LabelledCells::kCorners)
    return absl::ResourceExhaustedError("it was not asked for");
  CellLabels labels;
  uint32_t most_trails = 0;
  for (size_t hub = 0; hub < graph.size(); ++hub) {
    most_trails = std::max(most_trails, corners.first_trail[hub + 1] - corners.first_trail[hub]);
  }
  labels.width_ = open.width();
  labels.trail_shift_ = std::bit_width(graph.size());
  labels.cost_shift_ = labels.trail_shift_ + std::bit_width(most_trails) + 1;
  labels.hub_mask_ = (uint64_t{1} << labels.trail_shift_) - 1;
  labels.trail_mask_ = (uint64_t{1} << labels.cost_shift_) - 1;
  labels.first_trail_ = corners.first_trail;
  const Cost greatest = corners.greatest_cost + Octile({}, {open.width(), open.height()});
  if (labels.cost_shift_ + std::bit_width(greatest) > 62) {
    return absl::ResourceExhaustedError("its entries would not fit a word");
  }

  // Every so many cells tell what all would take.
  constexpr size_t kSampledCells = 256;
  constexpr double kSecondsPerEntry = 50e-9;
  constexpr double kSecondsPerScanStep = 10e-9;
  std::vector<Writer> writers(context.workers.count(), Writer(labels, graph, corners));
  const size_t stride = open.Count() / kSampledCells + 1;
  std::vector<uint64_t> sample;
  double scan_steps = 0;
  size_t seen = 0;
  open.ForEachSet([&](Cell cell) {
    if (seen++ % stride != 0) return;
    const size_t first = sample.size();
    writers[0].Append(cell, sample);
    const Rect scanned = std::bit_cast<Box>(sample[first]).rect();
    scan_steps += scanned.width() + scanned.height();
  });
  const auto check_fits = [&](double words, double seconds) {
    if (words > UINT32_MAX) return absl::ResourceExhaustedError("it would have too many entries");
    // The rows stand twice while they are put together.
    return context.CheckFits(2 * words * sizeof(uint64_t) + open.area() * sizeof(uint32_t),
                             seconds);
  };
  const double seconds = sample.size() * kSecondsPerEntry + scan_steps * kSecondsPerScanStep;
  if (auto status = check_fits(sample.size() * stride, seconds * stride); !status.ok())
    return status;

  labels.first_word_ = LargeArray<uint32_t>(open.area() + 1);
  std::vector<std::vector<uint64_t>> rows(open.height());
  std::atomic<size_t> total = 0;
  context.workers.ForEach(rows.size(), [&](size_t y, int worker) {
    if (!check_fits(total, 0).ok()) return;
    std::vector<uint64_t> words;
    for (Cell cell{0, static_cast<int>(y)}; cell.x < open.width(); ++cell.x) {
      labels.first_word_[y * open.width() + cell.x] = words.size();
      if (open.Get(cell)) writers[worker].Append(cell, words);
    }
    rows[y].assign(words.begin(), words.end());
    total += words.size();
    context.progress += 0.5 / rows.size();
  });
  if (auto status = check_fits(total, 0); !status.ok()) return status;

  labels.words_ = LargeArray<uint64_t>(total);
  uint32_t next = 0;
  for (size_t y = 0; y < rows.size(); ++y) {
    for (int x = 0; x < open.width(); ++x) labels.first_word_[y * open.width() + x] += next;
    std::ranges::copy(rows[y], labels.words_.data() + next);
    next += std::exchange(rows[y], {}).size();
  }
  labels.first_word_[open.area()] = next;
  return labels;
}

}  // namespace wayfarer
