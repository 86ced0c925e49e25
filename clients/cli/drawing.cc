#include "clients/cli/drawing.h"

#include <unistd.h>

#include <iostream>

#include "absl/strings/str_split.h"
#include "clients/picture/map_picture.h"
#include "clients/picture/map_text.h"
#include "core/grid/map.h"
#include "core/grid/map_bits.h"

namespace wayfarer::cli {
namespace {

Rect DrawnRect(const v1::Rect& rect) {
  const auto near = [](int64_t at) -> int { return std::clamp<int64_t>(at, 0, Map::kMaxSide); };
  return {near(rect.x()), near(rect.y()), near(int64_t{rect.x()} + std::max(rect.width(), 1)),
          near(int64_t{rect.y()} + std::max(rect.height(), 1))};
}

struct ShowArguments : ViewArguments {
  absl::Status MarkPath(Session& session, const std::string& ends, Drawing& drawing) const {
    const std::vector<absl::string_view> points = absl::StrSplit(ends, ':');
    if (points.size() != 2) return Invalid("--path: %s is no path; write X,Y:X,Y", Quoted(ends));
    WAYFARER_ASSIGN(auto request, NewRequest<v1::FindPathRequest>());
    WAYFARER_ASSIGN(*request.mutable_start(), ParsePoint(points[0]));
    WAYFARER_ASSIGN(*request.mutable_goal(), ParsePoint(points[1]));
    if (smooth) request.mutable_options()->set_form(v1::PATH_FORM_SMOOTH);
    WAYFARER_ASSIGN(const auto response, session.client().Call(request));
    if (response.path().points().empty()) {
      std::cerr << "No path for " << ends << ": " << v1::PathOutcome_Name(response.path().outcome())
                << '\n';
    }
    drawing.Mark(response.path());
    return absl::OkStatus();
  }

  absl::Status Show(Session& session) const {
    if (world) return Invalid("--world: pictures take their points in cells");
    WAYFARER_TRY(CheckPixels(pixels));
    WAYFARER_ASSIGN(Drawing drawing, Drawing::Fetch(session, map));
    WAYFARER_ASSIGN(const v1::View view, View());
    drawing.Mark(view);
    for (const std::string& ends : paths) WAYFARER_TRY(MarkPath(session, ends, drawing));
    if (!flow_goals.empty()) {
      WAYFARER_ASSIGN(auto request, NewRequest<v1::ComputeFlowFieldRequest>());
      WAYFARER_TRY(ParsePoints(flow_goals, *request.mutable_goals()));
      request.set_with_costs(!png.empty());
      WAYFARER_ASSIGN(const auto field, session.client().Call(request));
      drawing.Mark(field);
    }
    if (jump_points) WAYFARER_TRY(Within("--jump-points", drawing.MarkJumpPoints(size)));
    if (!corner.empty()) {
      WAYFARER_ASSIGN(const v1::Rect cell, Within("--bounds", ParseRect(corner)));
      WAYFARER_TRY(Within("--bounds", drawing.MarkGoalBounds({cell.x(), cell.y()}, size)));
    }
    if (!png.empty()) return drawing.WritePng(png, pixels);
    drawing.Print();
    return absl::OkStatus();
  }

  std::vector<std::string> paths, flow_goals;
  std::string corner, png;
  int pixels = 1200;
  bool smooth = false;
  bool jump_points = false;
};

}  // namespace

absl::StatusOr<Drawing> Drawing::Fetch(Session& session, const std::string& map) {
  v1::GetMapRequest request;
  request.set_name(map);
  request.set_content(v1::MAP_CONTENT_PACKED);
  WAYFARER_ASSIGN(v1::GetMapResponse response, session.client().Call(request));
  Drawing drawing;
  drawing.map_ = std::move(*response.mutable_map());
  const v1::PackedCells& cells = drawing.map_.packed();
  WAYFARER_ASSIGN(drawing.scene_.open,
                  OpenFromBits(cells.width(), cells.height(), cells.blocked()));
  for (const uint8_t kind : cells.terrain()) {
    drawing.scene_.terrain.push_back(cells.terrain_costs(kind));
  }
  for (const v1::Door& door : drawing.map_.doors()) {
    drawing.scene_.doors.push_back(DrawnRect(door.rect()));
  }
  return drawing;
}

std::vector<Rect> Drawing::ClosedBy(const v1::View& view) const {
  std::vector<Rect> closed;
  for (const v1::Rect& rect : view.blocked()) closed.push_back(DrawnRect(rect));
  for (const v1::Door& door : map_.doors()) {
    if (std::ranges::count(view.closed_doors(), door.name()) > 0) {
      closed.push_back(DrawnRect(door.rect()));
    }
  }
  return closed;
}

void Drawing::Mark(const v1::Path& path) {
  if (path.points().empty()) return;
  picture::Route& route = scene_.routes.emplace_back();
  for (const v1::Point& point : path.points()) {
    route.points.push_back({static_cast<int>(point.x()), static_cast<int>(point.y())});
  }
  route.links.assign(path.link_indexes().begin(), path.link_indexes().end());
}

void Drawing::Mark(const v1::ComputeFlowFieldResponse& field) {
  if (field.steps().empty()) return;
  scene_.flow_window = DrawnRect(field.window());
  scene_.flow.assign(field.steps().begin(), field.steps().end());
  scene_.flow_costs.assign(field.costs().begin(), field.costs().end());
}

absl::StatusOr<BitGrid> Drawing::JumpingGround(int agent_size) const {
  WAYFARER_TRY(Map::CheckAgentSize(agent_size));
  if (!scene_.terrain.empty() || !map_.links().empty() ||
      map_.diagonal() > v1::DIAGONAL_RULE_STRICT) {
    return Invalid(
        "paths do not jump on a map with terrain, links or a diagonal rule other than strict");
  }
  return scene_.open.Eroded(agent_size);
}

absl::Status Drawing::MarkJumpPoints(int agent_size) {
  WAYFARER_ASSIGN(const BitGrid open, JumpingGround(agent_size));
  scene_.jump_points = picture::JumpPointsOf(open);
  return absl::OkStatus();
}

absl::Status Drawing::MarkGoalBounds(Cell corner, int agent_size) {
  WAYFARER_ASSIGN(const BitGrid open, JumpingGround(agent_size));
  WAYFARER_ASSIGN(scene_.jumps, picture::GoalBoundsAt(open, corner));
  if (scene_.jumps.empty()) {
    std::cerr << "No shortest path leads on from there to another jump point.\n";
  }
  return absl::OkStatus();
}

void Drawing::Print() const { std::cout << picture::MapText(scene_, isatty(STDOUT_FILENO) != 0); }

absl::Status Drawing::WritePng(const std::string& path, int longer_side) const {
  return picture::DrawMap(scene_, longer_side).WritePng(path);
}

void AddMapShow(Command show, Session& session) {
  auto& args = show.Arguments<ShowArguments>();
  args.AddTo(show);
  show.Optional("--path", args.paths, "X,Y:X,Y: a path to draw; may be repeated")
      .Flag("--smooth", args.smooth, "Draw paths at any angle")
      .Optional("--flow", args.flow_goals, "X,Y: a goal to draw the flow field of; may be repeated")
      .Flag("--jump-points", args.jump_points, "Mark the jump points")
      .Optional("--bounds", args.corner, "X,Y: a jump point to draw the goal bounds of")
      .Optional("--png", args.png, "Write the picture to this file")
      .Optional("--pixels", args.pixels, "The most for the PNG's longer side")
      .Does([&] {
        if (!session.json() || !args.png.empty()) return args.Show(session);
        if (args.jump_points || !args.corner.empty() || !args.paths.empty() ||
            !args.flow_goals.empty()) {
          return Invalid("--json: prints the stored map only; to draw on it, add --png FILE");
        }
        v1::GetMapRequest request;
        request.set_name(args.map);
        request.set_content(v1::MAP_CONTENT_ROWS);
        WAYFARER_ASSIGN(const auto response, session.client().Call(request));
        session.Print(response.map(), "");
        return absl::OkStatus();
      });
}

}  // namespace wayfarer::cli
