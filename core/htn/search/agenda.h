#pragma once

#include <map>
#include <tuple>
#include <utility>
#include <vector>

#include "core/htn/compile/routine.h"
#include "core/htn/search/state_tree.h"

namespace wayfarer::htn {

using CallId = uint32_t;

// One line of the search: a place in a method, with its bindings and its state.
struct Branch {
  const Instruction* at = nullptr;
  double cost = 0;     // Since `call` began: that of the actions, or with a Guide, its penalties.
  uint32_t frame = 0;  // An offset in the search's frames.
  StateId state = StateTree::kInitial;
  CallId call = 0;         // The call that ends when this method does.
  uint32_t trace = kNone;  // The decisions since `call` began.
  uint32_t depth = 0;      // Of the method's task in the decomposition tree.
};

// Alternatives that are still to be tried at a branch.
struct Choice {
  enum Kind : uint8_t {
    kResume,   // The branch itself, which was put off.
    kMethods,  // The callee's routines [next, end). The branch's frame holds the arguments.
    kValues,   // Candidates [next, end) for the variable being bound.
    kEndings,  // The endings of the callee from `next` through `end`.
    kCallers,  // The callers from `next` on, which are waiting for ending `end`.
  };

  Branch branch;
  uint32_t next = 0;
  uint32_t end = 0;
  uint32_t turn = 0;  // For kMethods: the routine that counts as the first.
  Kind kind = kResume;
};

// Hands out the choice of lowest priority, and among equals the newest. With one priority for all
// it is a stack, and the search is depth-first.
class Agenda {
 public:
  void Clear() {
    entries_.clear();
    if (!later_.empty()) later_.clear();
    top_ = free_ = kNone;
    size_ = 0;
  }

  bool empty() const { return size_ == 0; }
  size_t size() const { return size_; }
  bool HasBetterThan(double priority) const { return !empty() && top_priority_ < priority; }

  void Push(const Choice& choice, double priority) {
    if (empty() || priority < top_priority_) {
      if (!empty()) later_.emplace(top_priority_, top_);
      top_priority_ = priority;
      top_ = kNone;
    }
    uint32_t& top =
        priority == top_priority_ ? top_ : later_.try_emplace(priority, kNone).first->second;
    ++size_;
    if (free_ == kNone) {
      entries_.push_back({choice, top});
      top = entries_.size() - 1;
    } else {
      const uint32_t entry = std::exchange(free_, entries_[free_].below);
      entries_[entry] = {choice, std::exchange(top, entry)};
    }
  }

  Choice Pop() {
    Entry& entry = entries_[top_];
    const uint32_t below = std::exchange(entry.below, free_);
    free_ = std::exchange(top_, below);
    if (--size_ > 0 && top_ == kNone) {
      std::tie(top_priority_, top_) = *later_.begin();
      later_.erase(later_.begin());
    }
    return entry.choice;
  }

  size_t bytes() const { return entries_.size() * sizeof(Entry); }

 private:
  // The choices of one priority form a linked stack, as do the unused entries.
  struct Entry {
    Choice choice;
    uint32_t below;
  };

  std::vector<Entry> entries_;
  std::map<double, uint32_t> later_;  // The tops of all stacks but the best.
  double top_priority_ = 0;
  uint32_t top_ = kNone;
  uint32_t free_ = kNone;
  size_t size_ = 0;
};

}  // namespace wayfarer::htn
