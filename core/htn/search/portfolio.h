#pragma once

#include <cstdint>

#include "core/htn/search/tactic.h"

namespace wayfarer::htn {

// The fixed sequence of searches that looks for any plan. No one tactic suits every domain, and
// one that suits it usually needs few steps, so the tactics take turns with growing patience.
class Portfolio {
 public:
  Tactic Next();

  // The latest turn ran out of memory. False once that has happened so often that more steps are
  // unlikely to help.
  bool NoteOutOfMemory() { return ++out_of_memory_ < 16; }

 private:
  uint32_t turn_ = 0;
  uint32_t out_of_memory_ = 0;
};

}  // namespace wayfarer::htn
