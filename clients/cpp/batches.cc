#include "clients/cpp/batches.h"

#include <algorithm>
#include <deque>
#include <unordered_map>

#include "absl/types/span.h"
#include "clients/cpp/busy.h"
#include "core/status.h"

namespace wayfarer::client {
namespace {

constexpr int kNumbersPerQuery = 4;

int ItemsIn(const v1::QueryGroup& group) { return group.ends_size() / kNumbersPerQuery; }
int ItemsIn(const v1::PackedAgentGroup& group) { return group.positions_size() / 2; }
int ItemsIn(const v1::AgentTasks&) { return 1; }
int ItemsIn(const v1::AgentActions&) { return 1; }

// The list that a request is split along.
template <typename Request>
auto& PartsOf(Request& request) {
  if constexpr (requires { request.groups(); }) {
    return *request.mutable_groups();
  } else {
    return *request.mutable_agents();
  }
}

template <typename Part>
std::vector<Part> Cut(Part part, int /*piece*/) {
  std::vector<Part> whole;
  whole.push_back(std::move(part));
  return whole;
}

std::vector<v1::QueryGroup> Cut(v1::QueryGroup group, int piece) {
  const google::protobuf::RepeatedField<double> ends = std::move(*group.mutable_ends());
  group.clear_ends();
  std::vector<v1::QueryGroup> cuts;
  auto next = ends.begin();
  do {
    const int64_t count = std::min<int64_t>(ends.end() - next, int64_t{kNumbersPerQuery} * piece);
    cuts.emplace_back(group).mutable_ends()->Add(next, next + count);
    next += count;
  } while (next != ends.end());
  return cuts;
}

template <typename Request>
std::vector<Request> Split(Request request, int piece) {
  constexpr int kMostGroups = 4096;
  constexpr size_t kMostBytes = 2 << 20;
  auto parts = std::move(PartsOf(request));
  PartsOf(request).Clear();
  std::vector<Request> pieces = {request};
  int64_t items = 0;
  size_t bytes = 0;
  for (auto& whole : parts) {
    for (auto& part : Cut(std::move(whole), piece)) {
      const int taken = PartsOf(pieces.back()).size();
      const size_t own_bytes = part.ByteSizeLong();
      if (taken > 0 && (taken == kMostGroups || items + ItemsIn(part) > piece ||
                        bytes + own_bytes > kMostBytes)) {
        pieces.push_back(request);
        items = bytes = 0;
      }
      items += ItemsIn(part);
      bytes += own_bytes;
      *PartsOf(pieces.back()).Add() = std::move(part);
    }
  }
  return pieces;
}

template <typename Response>
bool SameVersions(const Response& a, const Response& b) {
  if constexpr (requires { a.domain_version(); }) {
    if (a.domain_version() != b.domain_version()) return false;
  }
  return a.map_version() == b.map_version();
}

// These make a piece's indexes count from the start of the whole answer.
template <typename Response>
void Renumber(Response& /*piece*/, Response& /*all*/) {}

void Renumber(v1::BatchFindPathsResponse& piece, v1::BatchFindPathsResponse& all) {
  const int points_before = (all.points().cells_size() + all.points().positions_size()) / 2;
  for (int& link : *piece.mutable_link_indexes()) link += points_before;
}

void Renumber(v1::BatchFindPlansResponse& piece, v1::BatchFindPlansResponse& all) {
  std::unordered_map<std::string_view, uint32_t> places;
  for (const std::string& word : all.words()) places.emplace(word, places.size());
  std::vector<uint32_t> new_index;
  for (const std::string& word : piece.words()) {
    const auto [place, is_new] = places.emplace(word, places.size());
    if (is_new) all.add_words(word);
    new_index.push_back(place->second);
  }
  piece.clear_words();
  auto& actions = *piece.mutable_actions();
  for (int name = 0; name < actions.size(); name += 2 + actions[name + 1]) {
    actions[name] = new_index[actions[name]];
    for (uint32_t& argument :
         absl::MakeSpan(actions.mutable_data() + name + 2, actions[name + 1])) {
      argument = new_index[argument];
    }
  }
}

template <typename Request>
absl::StatusOr<ResponseOf<Request>> CallEach(const Client& client,
                                             const std::vector<Request>& pieces) {
  constexpr size_t kMostInFlight = 4;
  std::deque<Pending<ResponseOf<Request>>> flying;
  ResponseOf<Request> all;
  for (size_t taken = 0; taken < pieces.size(); ++taken) {
    while (flying.size() < std::min(kMostInFlight, pieces.size() - taken)) {
      flying.push_back(client.Start(pieces[taken + flying.size()]));
    }
    WAYFARER_ASSIGN(auto response, flying.front().Take());
    flying.pop_front();
    if (taken > 0 && !SameVersions(response, all)) {
      return absl::AbortedError("the pieces of a batch kept being answered by different versions");
    }
    Renumber(response, all);
    all.MergeFrom(response);
  }
  return all;
}

// A busy server gives the same code, and more calls would only make it busier.
bool IsTooLarge(const absl::Status& status) {
  return absl::IsResourceExhausted(status) && !IsBusy(status);
}

}  // namespace

template <typename Request>
absl::StatusOr<ResponseOf<Request>> CallInPieces(const Client& client, const Request& request,
                                                 int piece) {
  constexpr int kMostRestarts = 8;
  if (piece < 1) return Invalid("a piece must hold at least 1 item, not %d", piece);
  for (int restarts = 0;; ++restarts) {
    auto response = CallEach(client, Split(request, piece));
    const bool too_large = IsTooLarge(response.status()) && piece > 1;
    if (restarts == kMostRestarts || !(too_large || absl::IsAborted(response.status()))) {
      return response;
    }
    if (too_large) piece /= 2;
  }
}

#define WAYFARER_SPLITS(Rpc)                                                                      \
  template absl::StatusOr<v1::Rpc##Response> CallInPieces(const Client&, const v1::Rpc##Request&, \
                                                          int)
WAYFARER_SPLITS(BatchFindPaths);
WAYFARER_SPLITS(BatchCastRays);
WAYFARER_SPLITS(BatchStepAgents);
WAYFARER_SPLITS(BatchFindPlans);
WAYFARER_SPLITS(BatchCheckPlans);

std::vector<v1::Path> Unpack(const v1::BatchFindPathsResponse& batch) {
  const v1::PackedPoints& points = batch.points();
  const auto number = [&](int i) -> double {
    return points.cells().empty() ? points.positions(i) : points.cells(i);
  };
  std::vector<v1::Path> paths(batch.outcomes_size());
  int next_point = 0;
  auto next_link = batch.link_indexes().begin();
  for (int i = 0; i < batch.outcomes_size(); ++i) {
    v1::Path& path = paths[i];
    path.set_outcome(batch.outcomes(i));
    path.set_cost(batch.costs(i));
    for (int bits = batch.adjustments(i); bits != 0; bits &= bits - 1) {
      path.add_adjustments(static_cast<v1::PathAdjustment>(bits & -bits));
    }
    for (int own = 0; own < batch.point_counts(i); ++own, ++next_point) {
      v1::Point& point = *path.add_points();
      point.set_x(number(2 * next_point));
      point.set_y(number(2 * next_point + 1));
      if (next_link == batch.link_indexes().end() || *next_link != next_point) continue;
      path.add_link_indexes(own);
      ++next_link;
    }
  }
  return paths;
}

}  // namespace wayfarer::client
