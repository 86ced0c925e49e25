#pragma once

#include <cstddef>

#include "absl/functional/function_ref.h"

namespace wayfarer {

// Runs loops in parallel. Core starts no threads; a game or server lends its own through this.
// The base class runs everything on the calling thread.
class Workers {
 public:
  // `worker` is below count(), and no two calls that overlap in time share it.
  using Body = absl::FunctionRef<void(size_t item, int worker)>;

  virtual ~Workers() = default;

  virtual int count() const { return 1; }

  // Calls `body` once for each item below `items`, in any order, and returns when all are done.
  virtual void ForEach(size_t items, Body body) {
    for (size_t item = 0; item < items; ++item) body(item, 0);
  }
};

}  // namespace wayfarer
