#pragma once

#include <optional>

namespace wayfarer::htn {

// An object's `position.x` and `position.y`.
struct Position {
  double x = 0;
  double y = 0;
};

// Answers a domain's `distance` and `reachable`. The same question must get the same answer
// throughout a search. Only the searching thread calls it.
class Walking {
 public:
  virtual ~Walking() = default;
  // The length of the shortest walk, if there is one.
  virtual std::optional<double> Distance(Position from, Position to) = 0;
  virtual bool Reachable(Position from, Position to) = 0;
};

}  // namespace wayfarer::htn
