#include "clients/cli/drawing.h"

#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <iostream>

namespace wayfarer::cli {
namespace {

// Two columns a cell, so that cells are about square.
absl::string_view Coloured(char symbol) {
  switch (symbol) {
    case '#':
      return "\033[100m  \033[0m";
    case 'x':
      return "\033[41m  \033[0m";
    case '*':
      return "\033[43m  \033[0m";
    case 'S':
      return "\033[30;42mS \033[0m";
    case 'G':
      return "\033[30;46mG \033[0m";
    default:
      return "  ";
  }
}

}  // namespace

absl::StatusOr<Drawing> Drawing::Fetch(Session& session, const std::string& map) {
  v1::GetMapRequest request;
  request.set_name(map);
  request.set_content(v1::MAP_CONTENT_ROWS);
  WAYFARER_ASSIGN(v1::GetMapResponse response, session.client().Call(request));
  return Drawing(std::move(*response.mutable_map()));
}

void Drawing::Put(int64_t x, int64_t y, char symbol) {
  if (y >= 0 && y < map_.rows_size() && x >= 0 && x < std::ssize(map_.rows(y)))
    (*map_.mutable_rows(y))[x] = symbol;
}

void Drawing::Mark(const v1::View& view) {
  const auto mark = [&](const v1::Rect& rect) {
    for (int y = std::max(rect.y(), 0); y < map_.rows_size() && y - rect.y() < rect.height(); ++y) {
      for (int x = std::max(rect.x(), 0);
           x < std::ssize(map_.rows(y)) && x - rect.x() < rect.width(); ++x)
        Put(x, y, 'x');
    }
  };
  std::ranges::for_each(view.blocked(), mark);
  for (const v1::Door& door : map_.doors()) {
    if (std::ranges::count(view.closed_doors(), door.name()) > 0) mark(door.rect());
  }
}

void Drawing::Mark(const v1::Path& path) {
  if (path.points().empty()) return;
  for (int i = 1; i < path.points_size(); ++i) {
    const v1::Point& from = path.points(i - 1);
    const v1::Point& to = path.points(i);
    const bool linked = std::ranges::binary_search(path.links(), i - 1);
    const int steps =
        linked ? 1 : std::max(std::abs(to.x() - from.x()), std::abs(to.y() - from.y()));
    for (int step = 1; step <= steps; ++step) {
      Put(std::lround(std::lerp(from.x(), to.x(), 1.0 * step / steps)),
          std::lround(std::lerp(from.y(), to.y(), 1.0 * step / steps)), '*');
    }
  }
  Put(path.points(0).x(), path.points(0).y(), 'S');
  Put(path.points().rbegin()->x(), path.points().rbegin()->y(), 'G');
}

void Drawing::Print() const {
  const bool terminal = isatty(STDOUT_FILENO) != 0;
  for (const std::string& row : map_.rows()) {
    if (terminal) {
      for (const char symbol : row) std::cout << Coloured(symbol);
    } else {
      std::cout << row;
    }
    std::cout << '\n';
  }
}

}  // namespace wayfarer::cli
