#include "server/catalog/index_builder.h"

#include <algorithm>

#include "spdlog/spdlog.h"

namespace wayfarer::server {
namespace {

size_t AreaOf(const MapVersion& map) { return map.indexed.map().open().area(); }

bool IsLong(const MapVersion& map) {
  constexpr size_t kLargeArea = 600'000;
  return AreaOf(map) >= kLargeArea && map.NextIndex()->kind > IndexKind::kCorners;
}

}  // namespace

IndexBuilder::IndexBuilder(Shelf<MapVersion>& shelf, Options options)
    : shelf_(shelf),
      options_(options),
      helpers_(
          {.name = "build", .threads = options.threads - 1, .priority = Priority::kBackground}) {
  for (size_t lane = 0; lane < lanes_.size(); ++lane) {
    lanes_[lane] = std::thread(&IndexBuilder::Work, this, lane);
  }
}

IndexBuilder::~IndexBuilder() {
  {
    const std::lock_guard lock(mutex_);
    stopping_ = true;
  }
  Update();
  for (std::thread& lane : lanes_) lane.join();
}

void IndexBuilder::Update() {
  const std::lock_guard lock(mutex_);
  for (const Job& job : jobs_) {
    if (!job.map) continue;
    const auto current = shelf_.Get(job.map->name);
    if (stopping_ || !current.ok() || (*current)->version != job.map->version) {
      job.context->cancelled = true;
    }
  }
  RetryWhatLackedMemory();
  changed_.notify_all();
}

// Not while a build runs: a retry would then get less than it was promised, and fail at once.
void IndexBuilder::RetryWhatLackedMemory() {
  if (jobs_[0].map || jobs_[1].map) return;
  const size_t allowance = Allowance({});
  for (const Pinned& map : shelf_.List()) {
    if (auto retried = map->RetriedWith(allowance)) {
      shelf_.Refresh(std::make_shared<MapVersion>(*std::move(retried)));
    }
  }
}

std::vector<IndexReport> IndexBuilder::ReportsOf(const MapVersion& map) const {
  std::vector<IndexReport> reports = map.reports;
  const std::lock_guard lock(mutex_);
  for (const Job& job : jobs_) {
    if (job.map.get() != &map) continue;
    IndexReport& report = reports[map.NextIndex() - map.reports.data()];
    report.state = IndexState::kBuilding;
    report.progress = std::min(job.context->progress.load(), 1.0);
  }
  return reports;
}

void IndexBuilder::WaitUntilIdle() {
  std::unique_lock lock(mutex_);
  changed_.wait(lock, [&] {
    return !jobs_[0].map && !jobs_[1].map &&
           std::ranges::none_of(shelf_.List(), [](const Pinned& map) { return map->NextIndex(); });
  });
}

// A second build would take the core that the first leaves to queries. Only a brief one may.
IndexBuilder::Clock::time_point IndexBuilder::MayStartBeside(const Job& other,
                                                             const MapVersion& map) const {
  const bool waits = other.map && options_.traffic != nullptr && options_.traffic->IsRecent() &&
                     4 * AreaOf(map) > AreaOf(*other.map);
  return waits ? Clock::now() + std::chrono::milliseconds(100) : Clock::time_point::min();
}

IndexBuilder::Pinned IndexBuilder::Choose(const Job& other, Clock::time_point& wake) const {
  const auto rank = [](const MapVersion& map) {
    return std::pair(map.NextIndex()->kind, AreaOf(map));
  };
  Pinned best;
  for (const Pinned& map : shelf_.List()) {
    if (map->NextIndex() == nullptr) continue;
    if (other.map && (other.map->version == map->version || (IsLong(*other.map) && IsLong(*map)))) {
      continue;
    }
    const auto start = std::max(map->settled_at, MayStartBeside(other, *map));
    if (start > Clock::now()) {
      wake = std::min(wake, start);
    } else if (!best || rank(*map) < rank(*best)) {
      best = map;
    }
  }
  return best;
}

// Half of what is free, so that the other lane and the next upload find room too.
size_t IndexBuilder::Allowance(const Job& other) const {
  size_t free = options_.memory_bytes;
  for (const Pinned& map : shelf_.List()) free -= std::min(free, map->indexed.bytes());
  return std::min(free / 2, free - std::min(free, other.allowance));
}

void IndexBuilder::Work(size_t lane) {
  SetUpThread("build", Priority::kBackground);
  PoolWorkers workers(helpers_, options_.threads, options_.traffic);
  const Job& other = jobs_[1 - lane];
  std::unique_lock lock(mutex_);
  while (!stopping_) {
    Clock::time_point wake = Clock::now() + std::chrono::hours(1);
    Pinned map = Choose(other, wake);
    if (!map) {
      changed_.wait_until(lock, wake);
      continue;
    }
    BuildContext context{.workers = workers, .max_bytes = Allowance(other)};
    jobs_[lane] = {map, &context, context.max_bytes};
    lock.unlock();
    Build(*map, context);
    lock.lock();
    jobs_[lane] = {};
    RetryWhatLackedMemory();  // A write may have made room meanwhile.
    changed_.notify_all();
  }
}

void IndexBuilder::Build(const MapVersion& map, BuildContext& context) {
  const Clock::time_point began = Clock::now();
  auto fuller = std::make_shared<MapVersion>(map);
  if (!fuller->BuildNextIndex(context).ok() || !shelf_.Refresh(fuller)) return;
  const IndexReport& report = fuller->reports[map.NextIndex() - map.reports.data()];
  spdlog::log(report.note.empty() ? spdlog::level::debug : spdlog::level::info,
              "map {} version {}: {} {} after {:.3f} s{}{}", map.name, map.version,
              NameOf(report.kind), report.state == IndexState::kReady ? "ready" : "skipped",
              std::chrono::duration<double>(Clock::now() - began).count(),
              report.note.empty() ? "" : ": ", report.note);
}

}  // namespace wayfarer::server
