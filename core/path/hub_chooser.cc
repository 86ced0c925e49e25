#include "core/path/hub_chooser.h"

#include <algorithm>
#include <numeric>
#include <queue>
#include <random>
#include <utility>

namespace wayfarer {
namespace {

constexpr size_t kTreesAtOnce = 8;

// Small graphs afford a larger sample for each corner.
size_t SampleSize(size_t corners) {
  return std::clamp<size_t>(1'000'000, 8 * corners, 24 * corners);
}

}  // namespace

HubChooser::HubChooser(const CornerGraph& graph)
    : sample_size_(SampleSize(graph.size())), left_(graph.size()) {
  std::iota(left_.begin(), left_.end(), 0);
  // Unlike std::shuffle, this gives one order with every standard library.
  std::mt19937 random;
  for (size_t i = 1; i < left_.size(); ++i) std::swap(left_[i], left_[random() % (i + 1)]);
}

size_t HubChooser::bytes() const {
  const size_t corners = std::max(left_.size(), first_of_corner_.size());
  return (sample_size_ + corners) * sizeof(Node) +
         corners * (kTreesAtOnce * sizeof(PrunedFlood::Branch) + 64);
}

void HubChooser::Sample(const GrowingLabels& labels, absl::Span<PrunedFlood> floods,
                        BuildContext& context) {
  nodes_.clear();
  nodes_.reserve(sample_size_ + labels.size());
  first_of_corner_.assign(labels.size(), kNone);
  paths_through_.assign(labels.size(), {});
  std::vector<std::vector<PrunedFlood::Branch>> trees;
  for (size_t grown = 0;
       grown < left_.size() && nodes_.size() < sample_size_ && !context.cancelled;) {
    // As many trees as should fill half of the room that is left.
    const size_t fitting = grown * (sample_size_ - nodes_.size()) / (2 * nodes_.size() + 1);
    trees.resize(
        std::min(std::clamp(fitting, kTreesAtOnce, grown + kTreesAtOnce), left_.size() - grown));
    context.workers.ForEach(trees.size(), [&](size_t i, int worker) {
      if (context.cancelled) return;
      const auto tree = floods[worker].Run(left_[(next_root_ + i) % left_.size()], labels);
      trees[i].assign(tree.begin(), tree.end());
    });
    next_root_ += trees.size();
    for (const auto& tree : trees) {
      if (nodes_.size() < sample_size_) AddTree(tree, grown++ % kGroups);
    }
  }
  live_nodes_ = nodes_.size();
}

void HubChooser::AddTree(absl::Span<const PrunedFlood::Branch> tree, uint32_t group) {
  if (tree.empty()) return;
  std::vector<uint32_t> span(tree.size(), 1);
  for (size_t i = tree.size() - 1; i > 0; --i) span[tree[i].parent] += span[i];
  std::vector<uint32_t> place(tree.size());
  std::vector<uint32_t> next_child(tree.size());
  place[0] = nodes_.size();
  nodes_.resize(nodes_.size() + tree.size());
  for (size_t i = 0; i < tree.size(); ++i) {
    const auto [corner, parent, cost] = tree[i];
    if (i > 0) place[i] = std::exchange(next_child[parent], next_child[parent] + span[i]);
    next_child[i] = place[i] + 1;
    nodes_[place[i]] = {corner,
                        i > 0 ? place[parent] : kNone,
                        span[i],
                        span[i],
                        std::exchange(first_of_corner_[corner], place[i]),
                        group};
    paths_through_[corner][group] += span[i];
  }
}

void HubChooser::CutAt(CornerGraph::Id hub) {
  const auto remove = [&](Node& node, uint32_t paths) {
    node.live -= paths;
    paths_through_[node.corner][node.group] -= paths;
  };
  for (uint32_t top = first_of_corner_[hub]; top != kNone; top = nodes_[top].next_of_corner) {
    const uint32_t paths = nodes_[top].live;
    if (paths == 0) continue;
    live_nodes_ -= paths;
    for (uint32_t above = nodes_[top].parent; above != kNone; above = nodes_[above].parent) {
      remove(nodes_[above], paths);
    }
    for (uint32_t below = top; below < top + nodes_[top].span;) {
      Node& node = nodes_[below];
      below += node.live == 0 ? node.span : 1;
      remove(node, node.live);
    }
  }
}

// A corner near the root of one tree lies on most paths of that tree by chance, so the group of
// trees that speaks best of a corner counts for little.
uint64_t HubChooser::Score(CornerGraph::Id corner) const {
  const auto& groups = paths_through_[corner];
  const uint64_t best = *std::ranges::max_element(groups);
  return 64 * (std::accumulate(groups.begin(), groups.end(), uint64_t{0}) - best) + best;
}

std::vector<CornerGraph::Id> HubChooser::Next(const GrowingLabels& labels,
                                              absl::Span<PrunedFlood> floods,
                                              BuildContext& context) {
  Sample(labels, floods, context);
  std::priority_queue<std::pair<uint64_t, CornerGraph::Id>> candidates;
  for (const CornerGraph::Id corner : left_) candidates.emplace(Score(corner), corner);
  std::vector<CornerGraph::Id> hubs;
  std::vector<bool> chosen(labels.size());
  // Scores only fall, so a candidate whose score is up to date is the best.
  while (!candidates.empty() && (hubs.empty() || 2 * live_nodes_ >= nodes_.size())) {
    const auto [score, corner] = candidates.top();
    candidates.pop();
    if (const uint64_t now = Score(corner); now < score) {
      candidates.emplace(now, corner);
      continue;
    }
    hubs.push_back(corner);
    chosen[corner] = true;
    CutAt(corner);
  }
  std::erase_if(left_, [&](CornerGraph::Id corner) { return chosen[corner]; });
  return hubs;
}

}  // namespace wayfarer
