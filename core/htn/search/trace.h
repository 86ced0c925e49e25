#pragma once

#include <vector>

#include "core/htn/model/meter.h"
#include "core/htn/search/frames.h"
#include "core/htn/search/plan.h"

namespace wayfarer::htn {

// The decisions of every branch of a search, as lists that run backwards and share their tails.
// Each function takes a list (kNone is the empty one) and returns the longer list.
class Trace {
 public:
  void Clear() { events_.clear(); }

  // The node's `arguments` is an offset in the search's frames.
  uint32_t Append(uint32_t list, Plan::Node node) {
    events_.emplace_back() = {node, list};
    return events_.size() - 1;
  }
  uint32_t Concatenate(uint32_t list, uint32_t later) {
    return Append(list, {.task = kNone, .arguments = later});
  }

  // Shared lists can stand for a plan that is exponentially longer than the search was, so this
  // spends steps too. False if the meter stops or the plan would exceed `max_nodes`.
  bool Unfold(uint32_t list, const Domain& domain, const Frames& frames, size_t max_nodes,
              Meter& meter, Plan& plan);

  size_t bytes() const { return events_.size() * sizeof(Event); }

 private:
  struct Event {
    Plan::Node node;
    uint32_t previous;
  };

  std::vector<Event> events_;
  std::vector<uint32_t> unread_;
};

}  // namespace wayfarer::htn
