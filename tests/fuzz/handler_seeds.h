#pragma once

#include <string>

namespace wayfarer::fuzz {

// The calls that fill the catalogs which the seeds ask about, in the form of an input.
std::string StockingCalls();

}  // namespace wayfarer::fuzz
