#pragma once

#include <string>

#include "tests/support/plain_model.h"
#include "wayfarer/v1/path_service.pb.h"

namespace wayfarer::test {

v1::Point PointOf(Cell cell);
Cell CellOf(const v1::Point& point);

void AddQuery(Cell start, Cell goal, v1::QueryGroup& group);

// What is wrong with a reply that should be a legal path of that cost, or none if it is infinite.
// Empty if nothing is.
std::string Fault(const PlainModel& model, const v1::Path& path, Cell start, Cell goal, double cost,
                  double rounding = 0);

}  // namespace wayfarer::test
