#pragma once

#include <string>

#include "clients/cli/arguments.h"
#include "clients/cli/session.h"
#include "clients/picture/map_scene.h"

namespace wayfarer::cli {

// A stored map, to mark with the server's replies and to show.
class Drawing {
 public:
  static absl::StatusOr<Drawing> Fetch(Session& session, const std::string& map);

  const v1::Map& map() const { return map_; }
  const BitGrid& open() const { return scene_.open; }

  // Closed doors and blocked rectangles.
  std::vector<Rect> ClosedBy(const v1::View& view) const;

  void Mark(const v1::View& view) { scene_.closed = ClosedBy(view); }
  // These are in cells.
  void Mark(const v1::Path& path);
  void Mark(const v1::ComputeFlowFieldResponse& field);
  // These are of the stored map, for an agent of that size.
  absl::Status MarkJumpPoints(int agent_size);
  absl::Status MarkGoalBounds(Cell corner, int agent_size);

  // In colour, if standard output is a terminal.
  void Print() const;
  absl::Status WritePng(const std::string& path, int longer_side) const;

 private:
  Drawing() = default;

  absl::StatusOr<BitGrid> JumpingGround(int agent_size) const;

  v1::Map map_;
  picture::MapScene scene_;
};

// Makes `show` the command that draws a map.
void AddMapShow(Command show, Session& session);

}  // namespace wayfarer::cli
