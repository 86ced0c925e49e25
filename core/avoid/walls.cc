#include "core/avoid/walls.h"

#include <limits>

namespace wayfarer::avoid {

Walls::Walls(const MapView* view, absl::Span<const Circle> circles,
             absl::Span<const Polygon> polygons)
    : obstacles_(circles, polygons) {
  if (view != nullptr) map_.emplace(*view);
}

const std::vector<Walls::Face>& Walls::FacesNear(Vec2 point, double reach) const {
  thread_local std::vector<Edge> edges;
  thread_local std::vector<Face> faces;
  edges.clear();
  faces.clear();
  if (map_) map_->AddEdgesNear(point, reach, edges);
  obstacles_.edges().ForEach(Box::Around(point, point, reach),
                             [](const Edge& edge) { edges.push_back(edge); });
  for (const Edge& edge : edges) {
    const Vec2 offset = edge.segment.Nearest(point) - point;
    const double length = Length(offset);
    if (length > 0 && length - edge.radius < reach) {
      faces.push_back({edge, offset * (1 / length), length - edge.radius});
    }
  }
  std::sort(faces.begin(), faces.end(),
            [](const Face& a, const Face& b) { return a.distance < b.distance; });
  return faces;
}

double Walls::Clearance(Vec2 point, double radius) const {
  const std::vector<Face>& faces = FacesNear(point, radius);
  return faces.empty() ? radius : faces.front().distance;
}

Vec2 Walls::Slide(const Circle& disc, Vec2 wanted, HalfPlanes& limits) const {
  // A step that runs into a wall is kept short, so that few cells are read at any speed.
  constexpr double kLongestInCells = 8;
  if (map_) wanted = Clamped(wanted, kLongestInCells * map_->cell_size());

  // An edge is convex, so it lies wholly behind the line through its nearest point. An edge behind
  // an earlier line needs none of its own, which keeps the seams of a flat wall from snagging.
  constexpr size_t kMostLines = 64;
  absl::InlinedVector<const Face*, 8> kept;
  for (const Face& face : FacesNear(disc.centre, disc.radius + Length(wanted))) {
    const auto hides = [&](const Face* front) {
      const Segment& side = face.edge.segment;
      const double nearest = std::min(Dot(front->toward, side.from - disc.centre),
                                      Dot(front->toward, side.to - disc.centre));
      return nearest - face.edge.radius >= front->distance * (1 - 1e-9);
    };
    if (std::any_of(kept.begin(), kept.end(), hides)) continue;
    const double room = std::max(0.0, face.distance - disc.radius);
    // Inside a finely curved wall no edge hides another. The step then stops short of the rest.
    if (kept.size() == kMostLines) return limits.Nearest(Clamped(wanted, room));
    kept.push_back(&face);
    limits.Add(face.toward, room);
  }
  return limits.Nearest(wanted);
}

std::optional<Vec2> Walls::RoomFor(const Circle& disc) const {
  constexpr int kPushes = 6;
  const double clearance = Clearance(disc.centre, disc.radius);
  Vec2 place = disc.centre;
  for (int i = 0; i < kPushes; ++i) {
    const std::vector<Face>& faces = FacesNear(place, disc.radius * kGrazing);
    if (faces.empty()) {
      return Block({disc.centre, place}, clearance) ? std::nullopt : std::optional(place);
    }
    place = place - faces.front().toward * (disc.radius - faces.front().distance);
  }
  return std::nullopt;
}

std::optional<Vec2> Walls::WayOut(Vec2 point, double radius) const {
  std::optional<Vec2> best;
  double distance = std::numeric_limits<double>::infinity();
  const auto consider = [&](Vec2 exit) {
    if (Length(exit - point) >= distance || Contain(exit)) return;
    best = exit;
    distance = Length(exit - point);
  };
  if (map_) {
    if (const auto centre = map_->NearestOpen(point)) consider(*centre);
  }

  // Then just beyond the obstacles' edges, in a growing range, until nothing nearer can be left.
  constexpr double kWholeWorld = 1e10;
  constexpr int kMostEdges = 256;
  int tried = 0;
  for (double reach = radius; !obstacles_.empty() && reach < kWholeWorld; reach *= 4) {
    obstacles_.edges().Any(Box::Around(point, point, reach), [&](const Edge& edge) {
      const Vec2 nearest = edge.segment.Nearest(point);
      const Vec2 side = edge.segment.to - edge.segment.from;
      Vec2 across = side == Vec2{} ? point - nearest : RightOf(side);
      if (SquaredLength(across) == 0) across = {1, 0};
      across = across * ((edge.radius + radius / 2) / Length(across));
      for (const Vec2 offset : {across, -across, RightOf(across), -RightOf(across)}) {
        consider(nearest + offset);
      }
      return ++tried >= kMostEdges;
    });
    if (distance <= reach || tried >= kMostEdges) break;
  }
  return best;
}

}  // namespace wayfarer::avoid
