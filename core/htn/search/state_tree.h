#pragma once

#include <span>
#include <vector>

#include "core/htn/model/meter.h"
#include "core/htn/model/world.h"

namespace wayfarer::htn {

using StateId = uint32_t;

// Every state that a search has reached, each stored as its changes to its parent. One World plays
// them all in turn: moving it undoes changes up to a common ancestor and redoes them down again.
class StateTree {
 public:
  static constexpr StateId kInitial = 0;

  void Reset(World& world) {
    world_ = &world;
    changes_.clear();
    nodes_.resize(1);
    nodes_[kInitial] = {Seed(kNone), kNone, 0, 0};
    current_ = kInitial;
  }

  // Changes made to the world go here, and are followed by Commit.
  std::vector<Change>& log() { return changes_; }

  // Makes the logged changes a child of the current state, unless there are none.
  StateId Commit() {
    const Node& parent = nodes_[current_];
    const uint32_t begin = nodes_.back().end;
    if (begin == changes_.size()) return current_;
    Fingerprint fingerprint = parent.fingerprint;
    for (const Change& change : std::span(changes_).subspan(begin)) {
      const Fingerprint atom = world_->KeyOf(change.atom);
      fingerprint ^= ExtendByValue(atom, change.before) ^ ExtendByValue(atom, change.after);
    }
    nodes_.emplace_back() = {fingerprint, current_, begin, static_cast<uint32_t>(changes_.size())};
    return current_ = nodes_.size() - 1;
  }

  void MoveTo(StateId target, Meter& meter) {
    // A parent's number is below its child's, so the higher of the two is never the ancestor.
    for (StateId state = target; state != current_;) {
      meter.Hasten(1);
      if (current_ > state) {
        world_->Undo(ChangesOf(current_));
        current_ = nodes_[current_].parent;
      } else {
        descent_.push_back(state);
        state = nodes_[state].parent;
      }
    }
    for (; !descent_.empty(); descent_.pop_back()) {
      for (const Change& change : ChangesOf(descent_.back())) {
        world_->Set(change.atom, change.after);
      }
    }
    current_ = target;
  }

  // Equal for states in which every atom has the same value, however they were reached.
  Fingerprint FingerprintOf(StateId state) const { return nodes_[state].fingerprint; }

  std::span<const Change> ChangesOf(StateId state) const {
    return {changes_.data() + nodes_[state].begin, changes_.data() + nodes_[state].end};
  }

  size_t bytes() const { return nodes_.size() * sizeof(Node) + changes_.size() * sizeof(Change); }

 private:
  struct Node {
    Fingerprint fingerprint;
    StateId parent;
    uint32_t begin;
    uint32_t end;
  };

  World* world_ = nullptr;
  std::vector<Node> nodes_;
  std::vector<Change> changes_;
  std::vector<StateId> descent_;
  StateId current_ = kInitial;
};

}  // namespace wayfarer::htn
