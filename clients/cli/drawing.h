#pragma once

#include <string>
#include <vector>

#include "clients/cli/arguments.h"
#include "clients/cli/session.h"

namespace wayfarer::cli {

// A map as rows of characters, to mark and print.
class Drawing {
 public:
  static absl::StatusOr<Drawing> Fetch(Session& session, const std::string& map);

  const v1::Map& map() const { return map_; }

  // Closed doors and blocked rectangles become x.
  void Mark(const v1::View& view);
  // A path in cells becomes *, from S to G.
  void Mark(const v1::Path& path);

  // In colour, if standard output is a terminal.
  void Print() const;

 private:
  explicit Drawing(v1::Map map) : map_(std::move(map)) {}

  void Put(int64_t x, int64_t y, char symbol);

  v1::Map map_;
};

}  // namespace wayfarer::cli
