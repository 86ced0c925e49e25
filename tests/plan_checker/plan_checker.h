#pragma once

#include <string>

namespace wayfarer {

// Checks a plan in the competition's format against the HDDL text of its domain and problem: that
// it is a decomposition of the problem's tasks, that every precondition and constraint holds where
// it stands, and that it reaches the goal. Returns what is wrong, or "valid".
//
// It has its own parser and interpreter, written to be obviously right, for well-formed input only.
std::string CheckHddlPlan(const std::string& domain, const std::string& problem,
                          const std::string& plan);

}  // namespace wayfarer
