#pragma once

#include <array>
#include <condition_variable>
#include <mutex>
#include <thread>

#include "server/catalog/map_version.h"
#include "server/runtime/thread_pool.h"

namespace wayfarer::server {

// Builds the missing indexes of a shelf's maps in the background, quick kinds and small maps first.
// Two builds run at a time, at most one of them for a large map, so that a long build does not hold
// up the short ones. Any thread may call.
class IndexBuilder {
 public:
  struct Options {
    int threads = 1;
    size_t memory_bytes = 0;           // No build takes the shelf's maps past this.
    const Traffic* traffic = nullptr;  // While it is recent, a build leaves a core free.
  };

  IndexBuilder(Shelf<MapVersion>& shelf, Options options);
  ~IndexBuilder();  // Cancels what is running.

  // Call after each write to the shelf: cancels the builds that it outdated, and starts new ones,
  // also of indexes for which there is room now.
  void Update();

  // The map's reports, with the progress of a running build.
  std::vector<IndexReport> ReportsOf(const MapVersion& map) const;

  // Returns when every index of every map is ready or skipped.
  void WaitUntilIdle();

 private:
  using Pinned = Shelf<MapVersion>::Pinned;
  using Clock = std::chrono::steady_clock;

  struct Job {
    Pinned map;  // Null if there is no job.
    BuildContext* context = nullptr;
    size_t allowance = 0;
  };

  void RetryWhatLackedMemory();
  void Work(size_t lane);
  // The next map for a lane. If there is none yet, lowers `wake` to when there will be.
  Pinned Choose(const Job& other, Clock::time_point& wake) const;
  Clock::time_point MayStartBeside(const Job& other, const MapVersion& map) const;
  size_t Allowance(const Job& other) const;
  void Build(const MapVersion& map, BuildContext& context);

  Shelf<MapVersion>& shelf_;
  const Options options_;
  ThreadPool helpers_;
  mutable std::mutex mutex_;
  std::condition_variable changed_;
  std::array<Job, 2> jobs_;
  bool stopping_ = false;
  std::array<std::thread, 2> lanes_;
};

}  // namespace wayfarer::server
