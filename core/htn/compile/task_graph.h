#pragma once

#include <vector>

#include "core/htn/model/domain.h"

namespace wayfarer::htn {

// Tasks that can each occur inside all the others, or a single task.
struct Component {
  std::vector<TaskId> tasks;
  bool recursive = false;
  // Whether one of them recurs before the end of a method, so that pending work can pile up.
  bool nests = false;
};

// The strongly connected components of "has as a subtask". Each follows all that it uses.
std::vector<Component> FindComponents(const Domain& domain);

}  // namespace wayfarer::htn
